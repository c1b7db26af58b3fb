// The C and C++ libraries. A C function's row serves its `std::` name too.

#include "Api/Function.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/ADT/StringSet.h"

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

    {"pthread_create", RunsUserCode},
    {"pthread_join", RunsUserCode},
    {"std::thread::join", RunsUserCode},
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
    {"std::array::*", Transparent},
    {"std::__array_traits::*", Transparent},
    {"std::reference_wrapper::*", Transparent},
    {"std::numeric_limits::*", Transparent},
};

// Without `std::` or `thrust::`.
constexpr llvm::StringLiteral FollowingPointers =
    "fread fwrite fgets fputs puts read write sprintf snprintf memcmp strlen "
    "strcpy strncpy strcmp qsort bsearch accumulate adjacent_difference all_of "
    "any_of binary_search copy copy_if copy_n count count_if equal "
    "exclusive_scan fill fill_n find find_if for_each for_each_n gather "
    "generate "
    "generate_n inclusive_scan inner_product iota is_sorted lower_bound "
    "max_element min_element minmax_element mismatch none_of nth_element "
    "partial_sum partition reduce reduce_by_key remove remove_if replace "
    "reverse "
    "scatter sequence shuffle sort sort_by_key stable_sort stable_sort_by_key "
    "swap_ranges transform transform_reduce uninitialized_copy "
    "uninitialized_fill "
    "unique upper_bound basic_istream::read basic_ostream::write";

bool followsPointers(llvm::StringRef Function) {
  if (!Function.consume_front("std::"))
    Function.consume_front("thrust::");
  static const llvm::StringSet<> Names(llvm::from_range,
                                       llvm::split(FollowingPointers, ' '));
  return Names.contains(Function);
}

llvm::ArrayRef<Function> standardFunctions() { return Standard; }

} // namespace gputidy::api
