// Mirrors that lack a copy.
// REQUIRES: kokkos
// RUN: %check=gpu-* %s -- -isystem %kokkos | %expect %s
// RUN: %check=gpu-* %s --config='{CheckOptions: {gpu.DefaultSpaceIsGpu: false}}' -- -isystem %kokkos | count 0

#include <Kokkos_Core.hpp>
#include <vector>

using Vector = Kokkos::View<double *>;
using Matrix = Kokkos::View<double **>;

double notCopiedBack(int n) {
  Vector x("x", n);
  auto here = Kokkos::create_mirror_view(x);
  Kokkos::parallel_for(n, KOKKOS_LAMBDA(int i) { x(i) = i; });
  Kokkos::fence();
  return here(0);
  // CHECK: :[[@LINE-1]]:{{.*}} warning: the host reads the mirror 'here', which lacks the values of 'x'; add a 'deep_copy' to the mirror
}
double madeLate(int n) {
  Matrix a("a", n, n);
  Kokkos::deep_copy(a, 2.0);
  Matrix::HostMirror here = Kokkos::create_mirror_view(a);
  double trace = 0;
  for (int i = 0; i < n; ++i)
    trace += here(i, i);
    // CHECK: :[[@LINE-1]]:{{.*}} warning: the host reads the mirror 'here', which lacks the values of 'a'; add a 'deep_copy' to the mirror
  return trace;
}
double notCopiedThere(int n) {
  Vector x("x", n);
  auto here = Kokkos::create_mirror_view(x);
  for (int i = 0; i < n; ++i)
    here(i) = i;
  double sum;
  Kokkos::parallel_reduce(n, KOKKOS_LAMBDA(int i, double &part) { part += x(i); }, sum);
  // CHECK: :[[@LINE-1]]:{{.*}} warning: device code reads 'x', but the host has changed its mirror 'here'; add a 'deep_copy' from the mirror
  return sum;
}
double copiedOnlyOnce(int n, int steps) {
  Vector x("x", n);
  auto here = Kokkos::create_mirror_view_and_copy(Kokkos::HostSpace(), x);
  double seen = 0;
  for (int step = 0; step < steps; ++step) {
    Kokkos::parallel_for(n, KOKKOS_LAMBDA(int i) { x(i) += 1; });
    seen += here(0);
    // CHECK: :[[@LINE-1]]:{{.*}} warning: the host reads the mirror 'here', which lacks the values of 'x'; add a 'deep_copy' to the mirror
  }
  return seen;
}
double ofArgument(Vector x) {
  auto here = Kokkos::create_mirror_view(x);
  return here(0);
  // CHECK: :[[@LINE-1]]:{{.*}} warning: the host reads the mirror 'here', which lacks the values of 'x'; add a 'deep_copy' to the mirror
}

void exchange(Vector::HostMirror, Vector);
double correct(int n, int steps) {
  Vector x("x", n), y("y", n);
  auto here = Kokkos::create_mirror_view(x);
  auto old = Kokkos::create_mirror(x);
  double seen = here(0);
  for (int i = 0; i < n; ++i)
    here(i) = old(i) = i;
  Kokkos::deep_copy(x, here);
  for (int step = 0; step < steps; ++step) {
    Kokkos::parallel_for(n, KOKKOS_LAMBDA(int i) { x(i) += 1; });
    if (step % 10 == 0) {
      Kokkos::deep_copy(here, x);
      seen += here(0) - old(0);
    }
  }
  Kokkos::deep_copy(Kokkos::subview(here, Kokkos::make_pair(0, 1)), Kokkos::subview(x, Kokkos::make_pair(0, 1)));
  seen += here(0);
  here(0) = 1;
  Kokkos::deep_copy(y, here);
  Kokkos::parallel_for(n, KOKKOS_LAMBDA(int i) { x(i) += y(i); });
  exchange(here, x);
  return seen + here(0);
}
