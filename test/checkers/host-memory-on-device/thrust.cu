// REQUIRES: cuda
// RUN: %check=gpu-host-memory-on-device %s -- | %expect %s

#include <thrust/device_vector.h>
#include <thrust/execution_policy.h>
#include <thrust/fill.h>
#include <thrust/for_each.h>
#include <vector>

void algorithms() {
  std::vector<int> h(8);
  thrust::device_vector<int> d(8);
  thrust::fill_n(thrust::device, h.data(), 8, 0);
  // CHECK: :[[@LINE-1]]:{{.*}} warning: 'h.data()' points to host heap memory, which 'thrust::fill_n' cannot reach
  int *p = h.data();
  thrust::for_each(d.begin(), d.end(), [p] __device__(int &x) { x = p[0]; });
  // CHECK: :[[@LINE-1]]:{{.*}} warning: captured 'p' points to host heap memory

  int *raw = thrust::raw_pointer_cast(d.data());
  thrust::fill(thrust::device, raw, raw + 8, 0);
  thrust::fill(thrust::host, h.begin(), h.end(), 0);
  thrust::copy(h.begin(), h.end(), d.begin());
}
