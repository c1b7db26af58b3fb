// REQUIRES: cuda
// RUN: %check=gpu-device-memory-on-host %s -- | %expect %s

#include <thrust/device_vector.h>
#include <thrust/execution_policy.h>
#include <thrust/reduce.h>

int sums(thrust::device_vector<int> &v) {
  int *raw = thrust::raw_pointer_cast(v.data());
  int sum = thrust::reduce(thrust::device, raw, raw + 8) + v[0];
  sum += thrust::reduce(thrust::device_pointer_cast(raw), thrust::device_pointer_cast(raw + 8));
  return sum + thrust::reduce(raw, raw + 8);
  // CHECK: :[[@LINE-1]]:{{.*}} warning: 'thrust::reduce' runs on the host and uses 'raw'
}
