#include "Api/Signature.h"
#include "llvm/ADT/STLExtras.h"
#include "llvm/ADT/StringExtras.h"

using namespace llvm;

namespace gputidy::api {

namespace {

/// A library's names for its parameters. A `*` stands for any ending.
struct Library {
  StringLiteral Prefix;
  StringLiteral OnDevice = "";
  StringLiteral ByMode = "";
  StringLiteral OnHost = "";
  /// Those that are not `const`, though the library may only read them.
  StringLiteral MayBeRead = "";
};

class Declaration {
public:
  Declaration(StringRef Name, ArrayRef<Parameter> All, const Library &Of)
      : Name(Name), All(All), Of(Of) {}
  Signature derive() const;

private:
  Position find(StringRef Wanted,
                Parameter::Form Is = Parameter::Integer) const;
  Signature::Form classify() const;
  std::optional<Buffer::Side> sideOf(unsigned At) const;
  void measureVector(Buffer &Into) const;
  void measureMatrix(Buffer &Into) const;
  void measure(Buffer &Into) const;

  StringRef Name;
  ArrayRef<Parameter> All;
  const Library &Of;
};

} // namespace

// The first prefix that matches counts.
constexpr Library Libraries[] = {
    {"cublasXt"},
    {"cublasLt", "A B C D workspace"},
    {"cublas", "A B C AP x y Aarray Barray Carray xarray yarray",
     "alpha beta result c s"},
    {"cufftXtExecDescriptor"},
    {"cufft", "idata odata input output", "", "", "idata input"},
    {"cusolverDn",
     "A B C D E S U V VT W tau TAU work Workspace info devInfo ipiv devIpiv "
     "bufferOnDevice Aarray infoArray dA dB dX dWorkspace d_*",
     "", "bufferOnHost", "dA dB d_A"},
    {"cusparse",
     "values indices externalBuffer* pBuffer csrVal* csrRow* csrCol* "
     "csrSorted* cscVal* cscRow* cscCol* cooVal* cooRow* cooCol* bsrSorted* x "
     "y",
     "alpha beta"},
    {"curand", "", "outputPtr"},
    {"cudnn", "workSpace reserveSpace", "", "alpha* beta*"},
    {"nccl", "sendbuff recvbuff buff", "", "", "buff"},
    {"cub::Device", "d_*", "", "",
     "d_in* d_keys_in d_values_in d_flags d_samples d_begin_offsets "
     "d_end_offsets d_offsets d_levels"},
};

static bool isListed(StringRef List, StringRef Name) {
  return !Name.empty() && any_of(split(List, ' '), [&](StringRef Item) {
    return Item.consume_back("*") ? Name.starts_with(Item) : Name == Item;
  });
}

Position Declaration::find(StringRef Wanted, Parameter::Form Is) const {
  const auto *Found = find_if(All, [&](const Parameter &Next) {
    return Next.Is == Is && Next.Name.equals_insensitive(Wanted);
  });
  return Found == All.end() ? Position() : Found - All.begin();
}

Signature::Form Declaration::classify() const {
  const StringRef Verb = Name.drop_front(Of.Prefix.size());
  if (Verb == "SetStream")
    return Signature::SetStream;
  if (Verb == "SetPointerMode")
    return Signature::SetMode;
  if (Verb == "GetStream" || Verb == "GetPointerMode")
    return Verb == "GetStream" ? Signature::GetStream : Signature::GetMode;
  if (Verb.starts_with("Create") || Verb.starts_with("Plan"))
    return !All.empty() && All[0].Is != Parameter::Other &&
                   All[0].Is != Parameter::Integer &&
                   All[0].Is != Parameter::Handle
               ? Signature::Create
               : Signature::Unknown;
  // These name buffers, and do not touch them.
  if (Verb.contains_insensitive("bufferSize") || Verb.ends_with("Size") ||
      is_contained({"GroupStart", "GroupEnd", "SetMathMode", "SetAtomicsMode"},
                   Verb) ||
      Verb.ends_with("Descriptor") || Verb.ends_with("String") ||
      Verb.ends_with("Seed"))
    return Signature::Neutral;
  // What prepares an operation has all its arguments, and touches only some.
  return Verb.contains("Set") || Verb.contains("Get") ||
                 Verb.ends_with("_preprocess") || Verb.ends_with("_analysis")
             ? Signature::Unknown
             : Signature::Work;
}

std::optional<Buffer::Side> Declaration::sideOf(unsigned At) const {
  const Parameter &Own = All[At];
  if (Own.Is == Parameter::Handle && Of.Prefix == "cusparse" &&
      (Own.Pointee.contains("VecDescr") || Own.Pointee.contains("DnMatDescr") ||
       Own.Pointee.contains("SpMatDescr")))
    return Buffer::Described;
  if (Own.Is != Parameter::Data && Own.Is != Parameter::Table)
    return std::nullopt;
  if (isListed(Of.OnDevice, Own.Name))
    return Buffer::Device;
  if (isListed(Of.ByMode, Own.Name))
    return Buffer::ByMode;
  if (isListed(Of.OnHost, Own.Name))
    return Buffer::Host;
  // In cuDNN, a tensor's data follows its descriptor.
  if (Of.Prefix == "cudnn" && At > 1 && Own.Pointee == "void" &&
      (All[At - 1].Pointee.contains("cudnnTensorStruct") ||
       All[At - 1].Pointee.contains("cudnnFilterStruct")))
    return Buffer::Device;
  return std::nullopt;
}

void Declaration::measureVector(Buffer &Into) const {
  const Position M = find("m");
  const Position N = find("n");
  const bool IsX = All[Into.At].Name == "x";
  if (find("mode"))
    return;
  Into.Plain.Columns = N;
  // A matrix times a vector, or the product of two vectors.
  if (M && find("trans")) {
    Into.Transposes = find("trans");
    Into.Plain.Columns = IsX ? N : M;
    Into.Transposed.Columns = IsX ? M : N;
  } else if (M && IsX) {
    Into.Plain.Columns = M;
  }
}

void Declaration::measureMatrix(Buffer &Into) const {
  const StringRef Own = All[Into.At].Name;
  const Position M = find("m");
  const Position N = find("n");
  const Position K = find("k");
  const bool IsBlas = Of.Prefix == "cublas";
  const Position Transposes = find("trans" + Own.str());
  auto Set = [&](Position Rows, Position Columns, Position By = {}) {
    if (!Rows || !Columns)
      return;
    Into.Plain = {Rows, Columns};
    Into.Transposed = {Columns, Rows};
    Into.Transposes = By;
  };
  if (Name.contains("laswp") || find("kl") || (K && Name.contains("bmv")) ||
      Name.contains("bsv"))
    return;
  const bool IsResult = IsBlas && (Own == "C" || (Own == "B" && find("side")));
  if (IsResult || (Own == "A" && !K && !find("side") && !(Transposes && M)))
    Set(M ? M : N, N);
  else if (IsBlas && Transposes && M)
    Set(Own == "B" && K ? K : M, Own == "A" && K ? K : N, Transposes);
  else if (IsBlas && K && !M && find("trans"))
    Set(N, K, find("trans"));
  else if (Own == "B" && !M)
    Set(N, find("nrhs"));
}

void Declaration::measure(Buffer &Into) const {
  const StringRef Own = All[Into.At].Name;
  const StringRef Next =
      Into.At + 1 < All.size() && All[Into.At + 1].Is == Parameter::Integer
          ? All[Into.At + 1].Name
          : "";
  if (Next.equals_insensitive("inc" + Own.str()) && Of.Prefix == "cublas") {
    Into.Stride = Into.At + 1;
    measureVector(Into);
  } else if (Next.equals_insensitive("ld" + Own.str())) {
    Into.Stride = Into.At + 1;
    measureMatrix(Into);
  } else if (Next.equals_insensitive("lwork") ||
             (Of.Prefix == "curand" && !Next.empty())) {
    Into.Plain.Rows = Into.At + 1;
  } else if (Name.starts_with("cufftExec")) {
    const bool IsComplex = All[Into.At].Pointee.ends_with("2");
    Into.ByPlan = IsComplex && All[1].Pointee != All[2].Pointee ? Buffer::Half
                                                                : Buffer::Whole;
  } else if (Of.Prefix == "nccl") {
    Into.Plain.Rows = find("count")
                          ? find("count")
                          : find(Own == "sendbuff" ? "sendcount" : "recvcount");
  } else if (isListed("d_in d_keys_in d_values_in", Own)) {
    Into.Plain.Rows = find("num_items");
  }
}

Signature Declaration::derive() const {
  Signature Result = {classify()};
  Result.HasHandle =
      !All.empty() && isListed("handle plan generator", All[0].Name) &&
      All[0].Is != Parameter::Data && All[0].Is != Parameter::Table;
  Result.StartsInDeviceMode = Name == "curandCreateGenerator";
  Result.IsCollective = Of.Prefix == "nccl";
  Result.Stream = find("stream", Parameter::Handle);
  Result.Workspace = find("d_temp_storage", Parameter::Data);
  Result.DataType = Result.IsCollective ? find("datatype") : Position();
  if (Result.Does == Signature::Create && Of.Prefix == "cufft") {
    for (const StringRef Axis : {"nx", "ny", "nz"})
      if (const Position Length = find(Axis))
        Result.Lengths.push_back(*Length);
    Result.Batch = find("batch");
  }
  if (Result.Does != Signature::Work &&
      (Result.Does != Signature::Create || Of.Prefix != "cusparse"))
    return Result;
  for (const auto [At, Own] : enumerate(All)) {
    const std::optional<Buffer::Side> Side = sideOf(At);
    const bool IsWritten = Side == Buffer::Described
                               ? isListed("vecY matC", Own.Name)
                               : !Own.IsConst && Own.Is == Parameter::Data &&
                                     !isListed(Of.MayBeRead, Own.Name);
    if (!Side) {
      Result.MayBlock |= IsWritten;
      continue;
    }
    // Only the root uses one of a collective's two buffers.
    if (Result.IsCollective && find("root") && Own.Name != "buff" &&
        (Own.Name == "sendbuff") ==
            (Name.ends_with("Broadcast") || Name.ends_with("Scatter")))
      continue;
    Buffer &New = Result.Buffers.emplace_back(
        Buffer{static_cast<unsigned>(At), *Side, IsWritten});
    if (Own.Is == Parameter::Data)
      measure(New);
  }
  // cuBLAS's first API has no handle, and the libraries' own set-up no buffer.
  if (Result.Does == Signature::Work &&
      (Result.Buffers.empty() || (!Result.HasHandle && !Result.Stream))) {
    Result.Does = Signature::Unknown;
    if (Of.Prefix != "cublas")
      Result.Buffers.clear();
  }
  return Result;
}

Signature deriveSignature(StringRef Function, ArrayRef<Parameter> Parameters) {
  Function.consume_back("_64");
  Function.consume_back("_v2");
  const auto *Of = find_if(Libraries, [&](const Library &Next) {
    return Function.starts_with(Next.Prefix);
  });
  return Of == std::end(Libraries)
             ? Signature()
             : Declaration(Function, Parameters, *Of).derive();
}

unsigned sizeOfNcclType(int64_t DataType) {
  // From ncclInt8 to ncclBfloat16.
  constexpr std::array Sizes = {1U, 1U, 4U, 4U, 8U, 8U, 2U, 4U, 8U, 2U};
  return DataType >= 0 && DataType < std::ssize(Sizes) ? Sizes[DataType] : 0;
}

} // namespace gputidy::api
