// The largest of a list depends on each of its numbers.
// RUN: %check=gpu-* %s -- -fopenmp | %expect %s

#include <algorithm>

double fastest(const double *u, const double *v, int n) {
  double top = 0, reduced = 0;
#pragma omp target teams distribute parallel for map(to: u[:n], v[:n]) map(top)
  for (int i = 0; i < n; ++i)
    // CHECK: :[[@LINE+1]]:{{.*}} warning: {{.*}} [gpu-shared-write]
    top = std::max({top, u[i], v[i]});
#pragma omp target teams distribute parallel for map(to: u[:n], v[:n]) reduction(max: reduced)
  for (int i = 0; i < n; ++i)
    reduced = std::max({reduced, u[i], v[i]});
  return top + reduced;
}
