// The C and C++ libraries. A C function's row serves its `std::` name too.

#include "Api/Function.h"

namespace gputidy::api {

using enum Effect;
using enum Role;

constexpr Function Standard[] = {
    {"malloc", Allocate, {Bytes}, Libc, Space::HostHeap},
    {"valloc", Allocate, {Bytes}, Libc, Space::HostHeap},
    {"calloc", Allocate, {Count, Bytes}, Libc | Zeroes, Space::HostHeap},
    {"realloc", Allocate, {Pointer, Bytes}, Libc, Space::HostHeap},
    {"aligned_alloc", Allocate, {Other, Bytes}, Libc, Space::HostHeap},
    {"memalign", Allocate, {Other, Bytes}, Libc, Space::HostHeap},
    {"posix_memalign", Allocate, {Out, Other, Bytes}, Libc, Space::HostHeap},
    {"_mm_malloc", Allocate, {Bytes}, Libc, Space::HostHeap},
    {"operator new", Allocate, {Bytes}, Libc, Space::HostHeap},
    {"operator new[]", Allocate, {Bytes}, Libc, Space::HostHeap},
    {"free", Release, {Pointer}, Libc},
    {"_mm_free", Release, {Pointer}, Libc},
    {"operator delete", Release, {Pointer}, Libc},
    {"operator delete[]", Release, {Pointer}, Libc},
    {"memcpy", Copy, {To, From, Bytes}, Libc},
    {"memmove", Copy, {To, From, Bytes}, Libc},
    {"memset", Fill, {To, Other, Bytes}, Libc},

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

llvm::ArrayRef<Function> standardFunctions() { return Standard; }

} // namespace gputidy::api
