// REQUIRES: cuda
// RUN: %check='gpu-*' %s -- -std=c++17 | %expect %s

// A standard class may run a destructor that waits, though its own body is not followed.

#include <list>
#include <memory>
#include <optional>

struct Guard { ~Guard() { cudaDeviceSynchronize(); } };
struct Counter { int *count; ~Counter() { ++*count; } };
__managed__ int result;
__global__ void put(int *out) { *out = 7; }

int shared() {
  {
    auto guard = std::make_shared<Guard>();
    put<<<1, 1>>>(&result);
  }
  return result;
}

int optional(std::optional<Guard> &guard) {
  put<<<1, 1>>>(&result);
  guard.reset();
  return result;
}

int listed(std::list<Guard> &guards) {
  put<<<1, 1>>>(&result);
  guards.clear();
  return result;
}

int noWait(std::list<Counter> &counters) {
  put<<<1, 1>>>(&result);
  counters.clear();
  return result;
  // CHECK: :[[@LINE-1]]:{{.*}} warning: the host reads 'result'
}
