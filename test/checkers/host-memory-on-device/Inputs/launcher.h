// Stands for a library such as Kokkos or RAJA.
#pragma clang system_header

template <class F> void forall(int n, F f) {}
