#include <Kokkos_Core.hpp>

#include "../common.h"

int main() {
  const Kokkos::ScopeGuard runtime;
  const Kokkos::View<int *> squares("squares", 100);
  const auto onHost = Kokkos::create_mirror_view(squares);
  Kokkos::parallel_for(100, KOKKOS_LAMBDA(int i) { squares(i) = i * i; });
  Kokkos::fence();
  return verdict(onHost(9) == 81);
}
