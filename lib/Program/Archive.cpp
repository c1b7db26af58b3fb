#include "Program/Archive.h"
#include "Model/Encoding.h"
#include "Program/Members.h"
#include "llvm/ADT/SetVector.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/ADT/StringSet.h"
#include "llvm/ADT/StringSwitch.h"
#include "llvm/Support/Endian.h"
#include "llvm/Support/FormatVariadic.h"
#include "llvm/Support/xxhash.h"

using namespace llvm;

namespace gputidy::ir {

/// What a type has in common with the same type of another file; empty if no
/// other file can have it.
static std::string identityOf(const DataType &T) {
  // Fortran's numbers are C's.
  StringRef Name = StringSwitch<StringRef>(T.Name)
                       .Case("real(4)", "float")
                       .Case("real(8)", "double")
                       .Case("integer(4)", "int")
                       .Case("integer(8)", "long")
                       .Default(T.Name);
  if (Name.contains("(anonymous") || Name.contains("(unnamed") ||
      Name.contains("(lambda"))
    return "";
  std::string Identity = formatv("{0} {1} {2} {3}", Name, to_underlying(T.Kind),
                                 T.Size, T.Inner ? T.Inner->Size : 0);
  for (const Field &Member : T.Fields)
    Identity +=
        formatv(" {0} {1} {2}", Member.Name, Member.Offset, Member.Type->Name);
  return Identity;
}

namespace {

template <typename T>
concept IsRow = is_one_of<T, api::Function, api::Class>::value;

/// A pointer is written as the number of its node. The node's members follow
/// later, in the order in which the nodes were first met, so that no chain of
/// pointers makes a deep recursion.
class Writer : public Encoder<Writer> {
public:
  explicit Writer(const Program &Source) : Source(Source) {}

  template <typename T> static auto membersOf(T &Of) { return listMembers(Of); }
  void special(const std::same_as<Location> auto &Loc) {
    put(Loc.Number);
    if (Loc.isValid())
      Locations.insert(Loc);
  }
  void special(const std::same_as<Site> auto &At) {
    put(At.Loc);
    put(At.Range);
  }
  template <IsRow T> void special(const T *Row) {
    const bool IsWrapper =
        Row && static_cast<const void *>(Row) == Source.wrapper(Row->Name);
    put(Row ? StringRef(Row->Name) : "");
    put(IsWrapper);
    if (IsWrapper)
      Wrappers.insert(Row->Name);
  }
  template <typename T>
    requires(!IsRow<T>)
  void special(const T *Node) {
    const auto [Entry, IsNew] = Numbers.try_emplace(Node, Numbers.size());
    put(Entry->second);
    if (IsNew)
      Open.emplace_back([this, Node] {
        if constexpr (std::is_same_v<T, DataType>)
          put(identityOf(*Node));
        put(*Node);
      });
  }
  void putNodes() {
    for (; !Open.empty(); Open.pop_front()) {
      Offsets.emplace_back(Bytes.size());
      Open.front()();
    }
  }

  SetVector<Location> Locations;
  SetVector<StringRef> Wrappers;
  /// By number; the Index stands in for the null pointer's node.
  std::vector<support::ulittle32_t> Offsets = {support::ulittle32_t(0)};

private:
  const Program &Source;
  DenseMap<const void *, size_t> Numbers = {{nullptr, 0}};
  std::deque<std::function<void()>> Open;
};

struct PlainWriter : Encoder<PlainWriter> {
  template <typename T> static auto membersOf(T &Of) { return listMembers(Of); }
};

struct PlainReader : Decoder<PlainReader> {
  explicit PlainReader(StringRef Bytes) : Decoder(Bytes) {}
  template <typename T> static auto membersOf(T &Of) { return listMembers(Of); }
};

} // namespace

/// One saved Program, and those of its nodes that are loaded.
struct Loader::File {
  StringRef bytesOf(size_t Number) const {
    return Body.substr(support::endian::read32le(Offsets.data() + 4 * Number));
  }
  void renumber(Location &Loc) {
    if (!Loc.isValid() || Starts.empty() || Loc < Starts[0].first)
      return;
    auto IsUpTo = [&](const auto &Start) { return !(Loc < Start.first); };
    if (!IsUpTo(Starts[Recent]) ||
        (Recent + 1 < Starts.size() && IsUpTo(Starts[Recent + 1])))
      Recent = partition_point(Starts, IsUpTo) - Starts.begin() - 1;
    Loc.Number += Starts[Recent].second.Number - Starts[Recent].first.Number;
  }

  std::string Bytes;
  StringRef Offsets = {};
  StringRef Body = {};
  std::vector<const void *> Nodes = {};
  /// The saved and the new number of each part of the sources.
  std::vector<std::pair<Location, Location>> Starts = {};
  /// The part of the last location, which most likely has the next one too.
  size_t Recent = 0;
  /// Two types of one file stay two, however alike.
  StringSet<> Identities = {};
};

class Loader::Reader : public Decoder<Reader> {
public:
  Reader(Loader &Owner, File &From, StringRef Bytes)
      : Decoder(Bytes), Owner(Owner), From(From) {}
  ~Reader() {
    assert(isWhole() &&
           "a saved program is cut short, with the right checksum");
  }

  template <typename T> static auto membersOf(T &Of) { return listMembers(Of); }
  void special(StringRef &Text) { Text = Owner.Into.text(text()); }
  void special(Location &Loc) {
    take(Loc.Number);
    From.renumber(Loc);
  }
  void special(Site &At) {
    take(At.Loc);
    take(At.Range);
  }
  template <IsRow T> void special(const T *&Row) {
    const StringRef Name = text();
    const bool IsWrapper = number() != 0;
    if constexpr (std::is_same_v<T, api::Class>)
      Row = api::findClass(Name);
    else if (!Name.empty())
      Row = IsWrapper ? Owner.Into.wrapper(Name) : api::findFunction(Name);
  }
  template <typename T>
    requires(!IsRow<T>)
  void special(const T *&Node) {
    const auto Number = static_cast<size_t>(number());
    // Most functions of another file are never run.
    if (std::is_same_v<T, Definition> && &From != Owner.Files[0].get())
      Owner.Bodies[static_cast<const void *>(&Node)] = {&From, Number};
    else if (Number != 0)
      Node = node<T>(Number);
  }

private:
  template <typename T> const T *node(size_t Number) {
    if (From.Nodes[Number])
      return static_cast<const T *>(From.Nodes[Number]);
    T &New = Owner.Into.add(T{});
    const T *Used = &New;
    if constexpr (std::is_same_v<T, DataType>)
      Used = unite(Reader(Owner, From, From.bytesOf(Number)).text(), New);
    From.Nodes[Number] = Used;
    Owner.Open.emplace_back([&Owner = Owner, &From = From, &New, Used, Number] {
      Reader(Owner, From, From.bytesOf(Number)).fill(New, *Used);
    });
    return Used;
  }
  const DataType *unite(StringRef Identity, const DataType &New) {
    return Identity.empty() || !From.Identities.insert(Identity).second
               ? &New
               : Owner.Layouts.try_emplace(Identity, &New).first->second;
  }
  template <typename T> void fill(T &New, const T &Used) {
    if constexpr (std::is_same_v<T, DataType>)
      text();
    take(New);
    if constexpr (std::is_same_v<T, DataType>)
      Used.HasOtherName |= New.HasOtherName;
  }

  Loader &Owner;
  File &From;
};

constexpr size_t ChecksumBytes = 16;

static std::string checksumOf(StringRef Bytes) {
  return utohexstr(xxh3_64bits(Bytes), /*LowerCase=*/true, ChecksumBytes);
}

std::string save(Program &Source,
                 function_ref<SourceMap(ArrayRef<Location>)> Describe) {
  Source.complete();
  Writer Out(Source);
  Out.put(static_cast<const Index &>(Source));
  Out.putNodes();
  Writer Head(Source);
  Head.put(Describe(Out.Locations.getArrayRef()));
  Head.put(Out.Wrappers);
  Head.put(StringRef(reinterpret_cast<const char *>(Out.Offsets.data()),
                     Out.Offsets.size() * sizeof(Out.Offsets[0])));
  Head.put(Out.Bytes);
  return checksumOf(Head.Bytes) + Head.Bytes;
}

std::string save(const Summary &Of) {
  PlainWriter Out;
  Out.put(Of);
  return Out.Bytes;
}

std::optional<Summary> loadSummary(StringRef Bytes) {
  PlainReader In(Bytes);
  Summary Result;
  In.take(Result);
  return In.isWhole() ? std::optional(std::move(Result)) : std::nullopt;
}

Loader::Loader(Program &Into) : Into(Into) {}

Loader::~Loader() = default;

void Loader::takeNodes() {
  for (; !Open.empty(); Open.pop_front())
    Open.front()();
}

Expected<Index> Loader::load(std::string Bytes) {
  auto New = std::make_unique<File>(std::move(Bytes));
  const StringRef Contents = StringRef(New->Bytes).substr(ChecksumBytes);
  if (!New->Bytes.starts_with(checksumOf(Contents)))
    return createStringError("the saved program is damaged");
  Reader Head(*this, *New, Contents);
  SourceMap Parts;
  std::vector<StringRef> Wrappers;
  Head.take(Parts);
  Head.take(Wrappers);
  New->Offsets = Head.text();
  New->Body = Head.text();
  New->Nodes.resize(New->Offsets.size() / 4);
  for (const StringRef Name : Wrappers)
    if (!Into.wrapper(Name))
      return createStringError("the saved program calls the wrapper '" + Name +
                               "', which the options do not declare");
  uint64_t Next = End.Number;
  for (const SourcePart &Part : Parts) {
    New->Starts.emplace_back(Part.First, Location{static_cast<uint32_t>(Next)});
    Next += Part.Size + 1;
  }
  if (!isUInt<31>(Next))
    return createStringError("the linked files have more than 2 GB of source");

  for (SourcePart &Part : Parts) {
    for (Location *Loc : {&Part.First, &Part.IncludedAt, &Part.SpelledAt,
                          &Part.ExpandedAt.Begin, &Part.ExpandedAt.End})
      New->renumber(*Loc);
    Part.IsMainFile &= Files.empty();
    Sources.push_back(std::move(Part));
  }
  End.Number = Next;
  File &Added = *Files.emplace_back(std::move(New));
  Index Top;
  Reader(*this, Added, Added.bytesOf(0)).take(Top);
  takeNodes();
  return Top;
}

Definition Loader::define(Function &F) {
  const auto [From, Number] = Bodies.at(static_cast<const void *>(&F.Defined));
  Definition Body;
  Reader(*this, *From, From->bytesOf(Number)).take(Body);
  takeNodes();
  return Body;
}

} // namespace gputidy::ir
