// RUN: %check=gpu-shared-write %s -- -stdpar | %expect %s
// RUN: %check=gpu-shared-write %s -- | count 0

#include <algorithm>
#include <atomic>
#include <execution>

void loops(float *x, float *total, std::atomic<int> *count, int n) {
  std::for_each(std::execution::par, x, x + n, [=](float &v) {
    *total += v;
    // CHECK: :[[@LINE-1]]:{{.*}} warning: parallel iterations update 'total'
    v = 0;
    ++*count;
  });
}
