// The side of a View, and of the code that uses it.
// REQUIRES: kokkos
// RUN: %check=gpu-* %s -- -isystem %kokkos | %expect %s
// RUN: %check=gpu-* %s --config='{CheckOptions: {gpu.DefaultSpaceIsGpu: false}}' -- -isystem %kokkos | count 0

#include <Kokkos_Core.hpp>
#include <vector>

using Vector = Kokkos::View<double *>;
using Matrix = Kokkos::View<double **>;

using Space = Kokkos::DefaultExecutionSpace;
using HostVector = Kokkos::View<double *, Kokkos::HostSpace>;

void hostPointer(int n) {
  std::vector<double> data(n);
  double *raw = data.data();
  Kokkos::parallel_for(n, KOKKOS_LAMBDA(int i) { raw[i] = i; });
  // CHECK: :[[@LINE-1]]:{{.*}} warning: captured 'raw' points to host heap memory, which 'parallel_for' cannot reach on the device
}
void mirror(int n) {
  Vector x("x", n);
  auto here = Kokkos::create_mirror_view(x);
  Kokkos::parallel_for("fill", Kokkos::RangePolicy<Space>(0, n), KOKKOS_LAMBDA(int i) { here(i) = i; });
  // CHECK: :[[@LINE-1]]:{{.*}} warning: captured 'here' points to host heap memory, which 'parallel_for' cannot reach on the device
}
void hostView(HostVector x) {
  Kokkos::parallel_for(x.extent(0), KOKKOS_LAMBDA(int i) { x(i) = i; });
  // CHECK: :[[@LINE-1]]:{{.*}} warning: captured 'x' points to host heap memory, which 'parallel_for' cannot reach on the device
}
void unmanaged(int n) {
  double *raw = new double[n];
  Kokkos::View<double *, Kokkos::MemoryTraits<Kokkos::Unmanaged>> x(raw, n);
  Kokkos::parallel_for(n, KOKKOS_LAMBDA(int i) { x(i) = i; });
  // CHECK: :[[@LINE-1]]:{{.*}} warning: captured 'x' points to host heap memory, which 'parallel_for' cannot reach on the device
}
void byReference(Vector x, double a) {
  Kokkos::parallel_for(x.extent(0), [=, &a](int i) { x(i) = a; });
  // CHECK: :[[@LINE-1]]:{{.*}} warning: 'a' is captured by reference and is in host stack memory, which 'parallel_for' cannot reach on the device
}

struct Solver {
  struct Start {};
  struct Step {};
  Vector x;
  Vector::HostMirror here;
  void throughThis();
  void asFunctor();
  void copied();
  KOKKOS_INLINE_FUNCTION void operator()(Start, int i) const { x(i) = 0; }
  KOKKOS_INLINE_FUNCTION void operator()(Step, int i) const { x(i) = here(i); }
};
void Solver::throughThis() {
  Kokkos::parallel_for(8, KOKKOS_LAMBDA(int i) { x(i) = 0; });
  // CHECK: :[[@LINE-1]]:{{.*}} warning: the lambda captures 'this', which points to host memory, which 'parallel_for' cannot reach on the device
}
void Solver::asFunctor() {
  Kokkos::parallel_for(Kokkos::RangePolicy<Start>(0, 8), *this);
  Kokkos::parallel_for(Kokkos::RangePolicy<Step>(0, 8), *this);
  // CHECK: :[[@LINE-1]]:{{.*}} warning: member 'here' points to host heap memory, which 'parallel_for' cannot reach on the device
}
void Solver::copied() {
  Kokkos::parallel_for(8, [=, *this](int i) { x(i) = 0; });
}

double onHost(int n) {
  Kokkos::View<double *, Space::memory_space> x("x", n);
  Kokkos::deep_copy(x, 1.0);
  return x(0);
  // CHECK: :[[@LINE-1]]:{{.*}} warning: host code reads 'x', which is in device memory; copy it to the host first
}
void hostLoop(Matrix a) {
  auto row = Kokkos::subview(a, 0, Kokkos::ALL);
  Kokkos::parallel_for(Kokkos::RangePolicy<Kokkos::DefaultHostExecutionSpace>(0, 8), [=](int i) { row(i) = i; });
  // CHECK: :[[@LINE-1]]:{{.*}} warning: host code writes 'row', which is in device memory; copy it to the host first
  Kokkos::deep_copy(a, 0.0);
}

void outOfSight(Vector::HostMirror &);
template <typename View> double first(const View &v) { return View("copy", 1)(0) + v(0); }
struct OnHost {
  using execution_space = Kokkos::DefaultHostExecutionSpace;
  HostVector x;
  void operator()(int i) const { x(i) = i; }
};
double correct(Vector x, HostVector h) {
  auto here = Kokkos::create_mirror_view_and_copy(Kokkos::HostSpace(), x);
  Kokkos::parallel_for(8, OnHost{h});
  Kokkos::parallel_for(Kokkos::RangePolicy<Kokkos::Serial>(0, 8), [=](int i) { h(i) = here(i); });
  double one;
  Kokkos::deep_copy(one, Kokkos::subview(x, 0));
  Kokkos::View<double *, Kokkos::Device<Kokkos::Serial, Kokkos::HostSpace>> named("named", 1);
  auto there = Kokkos::create_mirror_view_and_copy(Space(), h);
  Kokkos::parallel_for(8, KOKKOS_LAMBDA(int i) { x(i) = there(i); });
  return one + named(0) + first(h) + x.extent(0);
}
double asksTheBackEnd(Vector x) {
  Kokkos::deep_copy(x, 1.0);
  if (Kokkos::SpaceAccessibility<Kokkos::HostSpace, Space::memory_space>::accessible)
    return x(0);
  return 0;
}
