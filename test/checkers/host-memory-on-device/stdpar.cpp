// RUN: %check=gpu-host-memory-on-device %s -- -std=c++20 -stdpar | %expect %s
// RUN: %check=gpu-host-memory-on-device %s -- -std=c++20 -stdpar=gpu -gpu=mem:separate | %expect %s --check-prefixes=CHECK,SEPARATE
// RUN: %check=gpu-host-memory-on-device %s -- -std=c++20 -stdpar -gpu=mem:unified | count 0
// RUN: %check=gpu-host-memory-on-device %s -- -std=c++20 -stdpar=multicore | count 0
// RUN: %check=gpu-host-memory-on-device %s -- -std=c++20 | count 0

#include <algorithm>
#include <array>
#include <execution>
#include <ranges>
#include <vector>

using std::execution::par;

void stackRange() {
  std::array<int, 8> a{};
  std::sort(par, a.begin(), a.end());
  // CHECK: :[[@LINE-1]]:{{.*}} warning: 'a.begin()' points to host stack memory, which 'std::sort' cannot reach
}

void captureByReference(float *x, int n) {
  float a = 2, b = 3;
  std::for_each(par, x, x + n, [&](float &v) { v = a * v + b; });
  // CHECK: :[[@LINE-1]]:{{.*}} warning: 'a' is captured by reference and is in host stack memory
}

void vectorByReference(int n) {
  std::vector<float> v(n);
  auto ids = std::views::iota(0, n);
  std::for_each(par, ids.begin(), ids.end(), [&v](int i) { v[i] = 0; });
  // CHECK: :[[@LINE-1]]:{{.*}} warning: 'v' is captured by reference
}

float gain = 2;
void namedGlobal(float *x, int n) {
  std::for_each_n(par, x, n, [](float &v) { v *= gain; });
  // CHECK: :[[@LINE-1]]:{{.*}} warning: 'gain' is in host global memory
}

void heap() {
  std::vector<float> v(8);
  std::fill(par, v.begin(), v.end(), 1);
  // SEPARATE: :[[@LINE-1]]:{{.*}} warning: 'v.begin()' points to host heap memory
}

// Left alone.

constexpr float Fixed = 2;
void harmless(float *x, int n) {
  float a = 2;
  std::for_each(par, x, x + n, [&](float &v) { v *= Fixed; });
  std::for_each(par, x, x + n, [=](float &v) { v *= a; });
  std::for_each(std::execution::seq, x, x + n, [&](float &v) { v *= a; });
  std::for_each(x, x + n, [&](float &v) { v *= a; });
}
