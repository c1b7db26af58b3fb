// RUN: grep -v '^ *//' %s > %t.cpp
// RUN: %check=gpu-host-memory-on-device --fix %t.cpp -- -stdpar > %t.out
// RUN: FileCheck %s < %t.cpp
// RUN: clang++ -std=c++17 -D_GLIBCXX_USE_TBB_PAR_BACKEND=0 -fsyntax-only -w %t.cpp

#include <algorithm>
#include <execution>

using std::execution::par;

void captures(float *x, int n) {
  float a = 2, b = 3, last = 0;
  std::for_each(par, x, x + n, [&](float &v) { v = a * v + b; });
  // CHECK: [=](float &v) { v = a * v + b; }
  std::for_each(par, x, x + n, [&a, b](float &v) { v = a * b; });
  // CHECK: [a, b](float &v)

  // A copy would change what the lambda does.
  std::for_each(par, x, x + n, [&](float &v) { last = v; });
  // CHECK: [&](float &v) { last = v; }
}
