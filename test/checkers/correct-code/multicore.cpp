// RUN: %check='gpu-*' %s -- -std=c++17 -acc -stdpar -target=multicore | count 0
// RUN: %check='gpu-*' %s -- -std=c++17 -acc -stdpar -target=gpu | %expect %s

// With -target=multicore nothing is device code.

#include <algorithm>
#include <execution>

void capture(float *a) {
  float bias = 1;
  std::transform(std::execution::par, a, a + 64, a, [&](float x) { return x + bias; });
  // CHECK: :[[@LINE-1]]:{{.*}} warning: 'bias' is captured by reference
}

void rowsOnHost(float *x, int n) {
#pragma acc parallel loop
  for (int i = 0; i < n; ++i) {
    float scratch[n];
    // CHECK: :[[@LINE-1]]:{{.*}} warning: 'scratch' has the run-time size 'n'
    scratch[0] = i;
    x[i] = scratch[0];
  }
}
