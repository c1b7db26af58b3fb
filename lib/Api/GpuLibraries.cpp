// cuBLAS, Thrust and the other libraries that work on the GPU.

#include "Api/Function.h"
#include "llvm/ADT/STLExtras.h"
#include "llvm/ADT/StringExtras.h"

using namespace llvm;

namespace gputidy::api {

using enum Effect;
using enum Role;

// clang-format off
constexpr Function Functions[] = {
    {"cublasSetVector", Copy, {Count, Bytes, From, Other, To}, Blocks | Upload},
    {"cublasGetVector", Copy, {Count, Bytes, From, Other, To}, Blocks | Download},
    {"cublasSetVectorAsync", Copy, {Count, Bytes, From, Other, To, Other, Stream}, Async | Upload},
    {"cublasGetVectorAsync", Copy, {Count, Bytes, From, Other, To, Other, Stream}, Async | Download},
    {"cublasSetMatrix", Copy, {Count, Rows, Bytes, From, Other, To}, Blocks | Upload},
    {"cublasGetMatrix", Copy, {Count, Rows, Bytes, From, Other, To}, Blocks | Download},
    {"cublasSetMatrixAsync", Copy, {Count, Rows, Bytes, From, Other, To, Other, Stream}, Async | Upload},
    {"cublasGetMatrixAsync", Copy, {Count, Rows, Bytes, From, Other, To, Other, Stream}, Async | Download},
    {"ncclMemAlloc", Allocate, {Out, Bytes}, 0, Space::Device, Family::Library},
    {"ncclMemFree", Release, {Pointer}, Blocks, Space::Device, Family::Library},
};
// clang-format on

ArrayRef<Function> gpuLibraryFunctions() { return Functions; }

namespace {

/// These libraries have thousands of functions, and name parameters alike.
struct Library {
  StringLiteral Prefix;
  StringLiteral DeviceParameters;
};

} // namespace

// The first prefix that matches counts.
constexpr Library Libraries[] = {
    {"cublasXt", ""},
    {"cublasLt", "A B C D workspace"},
    {"cublasSet", ""},
    {"cublasGet", ""},
    {"cublas", "A B C AP x y Aarray Barray Carray xarray yarray"},
    {"cufftExec", "idata odata"},
    {"cufftXtExecDescriptor", ""},
    {"cufftXtExec", "input output"},
    {"cufft", ""},
    {"cusolverDn", "A B C U VT W tau work Workspace devInfo devIpiv"},
    {"cusolver", ""},
    {"cusparseCreate", "values indices csrRowOffsets csrColInd csrValues "
                       "cooRowInd cooColInd cooValues"},
    {"cusparse", "externalBuffer"},
    {"nccl", "sendbuff recvbuff"},
    {"cub::Device", "d_in d_out d_temp_storage d_keys_in d_keys_out "
                    "d_values_in d_values_out d_num_selected_out"},
    {"curand", ""},
    {"cudnn", ""},
    {"npp", ""},
    {"cudaMemcpy3D", ""},
    {"cuMemcpy", ""},
    {"thrust::", ""},
    {"cuda::", ""},
};

static const Library *libraryOf(StringRef Function) {
  const auto *Found = find_if(Libraries, [&](const Library &F) {
    return Function.starts_with(F.Prefix);
  });
  return Found == std::end(Libraries) ? nullptr : Found;
}

bool isDeviceBuffer(StringRef Function, StringRef Parameter) {
  // A call that asks for the size of a workspace touches no buffer.
  if (Parameter.empty() || Function.contains_insensitive("bufferSize"))
    return false;
  const Library *Of = libraryOf(Function);
  return Of && is_contained(split(Of->DeviceParameters, ' '), Parameter);
}

bool countsBuffer(StringRef Parameter) {
  return Parameter.equals_insensitive("lwork");
}

bool isGpuLibrary(StringRef Function) {
  return libraryOf(Function) && !Function.starts_with("cuda::std::");
}

} // namespace gputidy::api
