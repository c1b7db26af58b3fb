// Mirrors whose values are lost, and mirrors of a member.
// REQUIRES: kokkos
// RUN: %check=gpu-* %s -- -isystem %kokkos | %expect %s

#include <Kokkos_Core.hpp>
#include <cstdio>

using Vector = Kokkos::View<double *>;

void neverCopied(Vector u, int n) {
  auto h = Kokkos::create_mirror_view(u);
  for (int i = 0; i < n; ++i)
    h(i) = i;
  // CHECK: :[[@LINE-1]]:{{.*}} warning: the host fills the mirror 'h', but its values never reach 'u'
}

void scaledForOutput(Vector u, int n, FILE *file) {
  auto h = Kokkos::create_mirror_view(u);
  Kokkos::deep_copy(h, u);
  for (int i = 0; i < n; ++i)
    h(i) *= 2;
  fwrite(h.data(), sizeof(double), n, file);
}

bool leftOnError(Vector u, int n, FILE *file) {
  auto h = Kokkos::create_mirror_view(u);
  h(0) = 1;
  if (feof(file))
    return false;
  Kokkos::deep_copy(u, h);
  return true;
}

struct Solver {
  explicit Solver(int n) : u("u", n) {}
  double first() const {
    auto h = Kokkos::create_mirror_view(u);
    return h(0);
    // CHECK: :[[@LINE-1]]:{{.*}} warning: the host reads the mirror 'h'
  }
  Vector u;
};

Solver *make(int n) { return new Solver(n); }
double probe(const Solver &s) { return s.first(); }
