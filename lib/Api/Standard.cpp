// The C and C++ libraries. A C function's row serves its `std::` name too.

#include "Api/Framework.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/ADT/StringSet.h"
#include "llvm/ADT/StringSwitch.h"
#include "llvm/Support/Path.h"

namespace gputidy::api {

using enum Effect;
using enum Role;

constexpr Function Standard[] = {
    {"malloc", Allocate, {Bytes}, Libc, Space::HostHeap, Family::Malloc},
    {"valloc", Allocate, {Bytes}, Libc, Space::HostHeap, Family::Malloc},
    {"calloc",
     Allocate,
     {Count, Bytes},
     Libc | Zeroes,
     Space::HostHeap,
     Family::Malloc},
    {"realloc",
     Allocate,
     {Pointer, Bytes},
     Libc,
     Space::HostHeap,
     Family::Malloc},
    {"aligned_alloc",
     Allocate,
     {Other, Bytes},
     Libc,
     Space::HostHeap,
     Family::Malloc},
    {"memalign",
     Allocate,
     {Other, Bytes},
     Libc,
     Space::HostHeap,
     Family::Malloc},
    {"posix_memalign",
     Allocate,
     {Out, Other, Bytes},
     Libc,
     Space::HostHeap,
     Family::Malloc},
    {"_mm_malloc", Allocate, {Bytes}, Libc, Space::HostHeap},
    {"operator new", Allocate, {Bytes}, Libc, Space::HostHeap},
    {"operator new[]", Allocate, {Bytes}, Libc, Space::HostHeap},
    {"free", Release, {Pointer}, Libc, Space::HostHeap, Family::Malloc},
    {"_mm_free", Release, {Pointer}, Libc},
    {"operator delete", Release, {Pointer}, Libc},
    {"operator delete[]", Release, {Pointer}, Libc},
    {"memcpy", Copy, {To, From, Bytes}, Libc},
    {"memmove", Copy, {To, From, Bytes}, Libc},
    {"strcpy", Copy, {To, From}, Libc | Terminated},
    {"strlen", Length, {}, Libc},
    {"strcmp", Compare, {}, Libc},
    {"std::basic_string::compare", Compare},
    {"std::basic_string::size", Length},
    {"std::basic_string::length", Length},
    {"memset", Fill, {To, Filler, Bytes}, Libc},

    {"printf", None},
    {"fprintf", None},
    {"ceil", Ceiling},
    {"ceilf", Ceiling},
    {"floor", Floor},
    {"floorf", Floor},
    {"expect", Identity},
    {"assume_aligned", Identity},
    {"addressof", Identity},

    {"pthread_create", RunsUserCode, {Out, Other, Body}},
    {"pthread_join", RunsUserCode, {Pointer}},
    {"std::async", RunsUserCode},
    {"std::thread::join", RunsUserCode},
    {"std::jthread::join", RunsUserCode},
    {"std::function::operator()", RunsUserCode},
    {"std::future::get", RunsUserCode},
    {"std::__basic_future::wait", RunsUserCode},

    {"std::type_info::operator==", SameType},
    {"std::type_info::operator!=", SameType},
    {"std::move", Identity},
    {"std::forward", Identity},
    {"std::as_const", Identity},
    {"std::launder", Identity},
    {"std::__addressof", Identity},
    {"std::min", Transparent},
    {"std::max", Transparent},
    {"std::swap", Transparent},
    {"thrust::swap", Transparent},
    {"cuda::std::swap", Transparent},
    {"std::exchange", Transparent},
    {"std::__exchange", Transparent},
    {"std::begin", Transparent},
    {"std::end", Transparent},
    {"std::cbegin", Transparent},
    {"std::cend", Transparent},
    {"std::data", Transparent},
    {"std::size", Transparent},
    {"std::ref", Transparent},
    {"std::cref", Transparent},
    {"std::make_unique", Transparent},
    {"std::make_unique_for_overwrite", Transparent},
    {"std::make_pair", Transparent},
    {"std::pair::*", Transparent},
    {"std::get", Transparent},
    {"std::__pair_get::*", Transparent},
    {"std::apply", Transparent},
    {"std::__apply_impl", Transparent},
    {"std::invoke", Transparent},
    {"std::__invoke", Transparent},
    {"std::__invoke_impl", Transparent},
    {"std::make_tuple", Transparent},
    {"std::tie", Transparent},
    {"std::tuple::*", Transparent},
    {"std::_Tuple_impl::*", Transparent},
    {"std::_Head_base::*", Transparent},
    {"std::__get_helper", Transparent},
    {"std::make_optional", Transparent},
    {"std::optional::*", Transparent},
    {"std::_Optional_base::*", Transparent},
    {"std::_Optional_base_impl::*", Transparent},
    {"std::_Optional_payload::*", Transparent},
    {"std::_Optional_payload_base::*", Transparent},
    {"std::_Optional_payload_base::_Storage::*", Transparent},
    {"std::_Construct", Transparent},
    {"std::construct_at", Transparent},
    {"std::for_each", Transparent},
    {"std::for_each_n", Transparent},
    {"std::array::*", Transparent},
    {"std::__array_traits::*", Transparent},
    {"std::reference_wrapper::*", Transparent},
    {"std::numeric_limits::*", Transparent},
};

unsigned followedArguments(llvm::StringRef Function) {
  Function.consume_front("std::");
  return llvm::StringSwitch<unsigned>(Function)
      .Cases({"fread", "fwrite", "fgets", "fputs", "puts", "strlen", "qsort",
              "basic_istream::read", "basic_ostream::write"},
             0b1)
      .Cases({"read", "write", "bsearch"}, 0b10)
      .Cases({"memcmp", "strncpy", "strcmp", "sprintf"}, 0b11)
      .Case("snprintf", 0b101)
      .Default(0);
}

unsigned lengthArguments(llvm::StringRef Function) {
  Function.consume_front("std::");
  return llvm::StringSwitch<unsigned>(Function)
      .Case("basic_ostream::write", 0b10)
      .Cases({"memcmp", "write"}, 0b100)
      .Case("fwrite", 0b110)
      .Default(0);
}

constexpr llvm::StringLiteral Algorithms =
    "accumulate adjacent_difference all_of any_of binary_search copy copy_if "
    "copy_n count count_if equal exclusive_scan fill fill_n find find_if "
    "for_each for_each_n gather generate generate_n inclusive_scan "
    "inner_product iota is_sorted lower_bound max_element min_element "
    "minmax_element mismatch none_of nth_element partial_sum partition reduce "
    "reduce_by_key remove remove_if replace reverse scatter sequence shuffle "
    "sort sort_by_key stable_sort stable_sort_by_key swap_ranges transform "
    "transform_reduce uninitialized_copy uninitialized_fill unique upper_bound";

bool isAlgorithm(llvm::StringRef Function) {
  static const llvm::StringSet<> Names(llvm::from_range,
                                       llvm::split(Algorithms, ' '));
  return (Function.consume_front("std::") ||
          Function.consume_front("thrust::")) &&
         Names.contains(Function);
}

bool readsRange(llvm::StringRef Function) {
  return isAlgorithm(Function) && Function.consume_front("std::") &&
         !llvm::is_contained(
             {"fill", "for_each", "generate", "iota", "uninitialized_fill"},
             Function);
}

bool allocatesOnStack(llvm::StringRef Function) {
  return Function == "alloca" || Function == "__builtin_alloca";
}

bool mayEndProgram(llvm::StringRef Function) {
  Function.consume_front("std::");
  return Function.equals_insensitive("MPI_Abort") ||
         llvm::is_contained({"error", "error_at_line", "raise", "kill"},
                            Function);
}

bool isOneKernel(llvm::StringRef Algorithm) {
  return Algorithm.consume_front("thrust::") &&
         llvm::is_contained({"fill", "fill_n", "for_each", "for_each_n",
                             "generate", "generate_n", "sequence", "transform",
                             "copy", "copy_n"},
                            Algorithm);
}

bool isFold(llvm::StringRef Algorithm) {
  return llvm::is_contained(
      {"accumulate", "reduce", "inner_product", "transform_reduce"},
      Algorithm.rsplit("::").second);
}

bool mayLockInPtx(llvm::StringRef Code) {
  return Code.contains("atom.") || Code.contains(".acquire") ||
         Code.contains("bra");
}

bool isAtomicRead(llvm::StringRef Function) {
  Function.consume_front("cuda::");
  return Function.starts_with("__sync_") ||
         (Function.consume_front("std::") &&
          Function.ltrim('_').starts_with("atomic") &&
          !Function.ends_with("store"));
}

// Without `.h`.
constexpr llvm::StringLiteral RuntimeHeaders =
    "alloca assert complex ctype dirent dlfcn err errno error fcntl fenv "
    "getopt "
    "glob inttypes libgen locale malloc math mm_malloc pthread sched setjmp "
    "signal stdio stdlib string strings time unistd wchar wctype "
    "mpi omp openacc cuda cuda_runtime cuda_runtime_api "
    "cuda_device_runtime_api "
    "cuda_gl_interop cuda_egl_interop cudaGL cudaEGL cuda_profiler_api "
    "cudaProfiler cuda_fp16 cuda_bf16 cuda_fp8 cuComplex channel_descriptor "
    "driver_functions vector_functions math_functions common_functions "
    "nvrtc nvml nvToolsExt nvToolsExtCuda nvToolsExtCudaRt cuda-prelude "
    "gpu-tidy-base gpu-tidy-device gpu-tidy-intrinsics "
    "hip_runtime hip_runtime_api hip_fp16 hip_complex hiprtc";

bool isRuntimeHeader(llvm::StringRef Path) {
  using namespace llvm::sys::path;
  static const llvm::StringSet<> Names(llvm::from_range,
                                       llvm::split(RuntimeHeaders, ' '));
  return Names.contains(stem(Path)) || stem(Path).starts_with("texture_") ||
         stem(Path).starts_with("surface_") ||
         stem(Path).starts_with("__clang_") ||
         llvm::is_contained({"bits", "sys", "amd_detail", "from-cuda"},
                            filename(parent_path(Path))) ||
         Path.contains("share/gpu-tidy/include/gpu-tidy/");
}

bool mayWaitOnHost(llvm::StringRef Function) {
  return llvm::any_of(
      std::array{"wait", "join", "mpi_test", "future", "lock", "atomic"},
      [&](llvm::StringRef Part) {
        return Function.contains_insensitive(Part);
      });
}

bool onlyInforms(llvm::StringRef Function) {
  return llvm::any_of(std::array{"nvtx", "roctx", "omp_get_", "acc_get_",
                                 "cudaGet", "cudaFunc", "cudaOccupancy",
                                 "cudaEventElapsed", "hipGet", "hipFunc",
                                 "hipOccupancy"},
                      [&](llvm::StringRef Prefix) {
                        return Function.starts_with_insensitive(Prefix);
                      });
}

bool isRuntimeName(llvm::StringRef Function) {
  // Names that start so are reserved for the compiler and its libraries.
  return Function.starts_with("_") || onlyInforms(Function) ||
         findFrameworkFunction(Function).Does != Action::Foreign ||
         llvm::is_contained({"std", "cuda", "nv", "nvcuda", "nvtx3", "thrust",
                             "cub", "cooperative_groups", "dim3", "hipcub",
                             "rocprim", "HIP_vector_type"},
                            Function.split("::").first);
}

llvm::ArrayRef<Function> standardFunctions() { return Standard; }

} // namespace gputidy::api
