// RUN: %check=gpu-device-allocation %s -- -acc | %expect %s

#include <cstdlib>
#include <new>
#include <openacc.h>
#include <vector>

namespace nv::target {
constexpr struct {
} is_host, is_device;
} // namespace nv::target

#pragma acc routine seq
void forms(int n, bool flag) {
  free(malloc(n));
  // CHECK: :[[@LINE-1]]:{{.*}} warning: 'malloc' allocates in OpenACC device code{{.*}} [gpu-device-allocation]
  // CHECK: note: device code starts here, in acc routine 'forms'
  delete[] new int[n];
  // CHECK: :[[@LINE-1]]:{{.*}} warning: 'new' allocates
  std::vector<int> filled(n);
  // CHECK: :[[@LINE-1]]:{{.*}} warning: 'std::vector' allocates
  filled.push_back(1);
  std::vector<int> grown;
  grown.push_back(1);
  // CHECK: :[[@LINE-1]]:{{.*}} warning: 'std::vector' allocates
  grown.push_back(2);
  if (flag)
    free(calloc(n, 4));
    // CHECK: :[[@LINE-1]]:{{.*}} warning: 'calloc' allocates
}

struct Scratch {
  double *values;
  explicit Scratch(int n) : values(new double[n]) {}
  // CHECK: :[[@LINE-1]]:{{.*}} warning: 'new' allocates
  // CHECK: note: 'Scratch::Scratch' is called here
};
void region(int n) {
#pragma acc parallel loop
  for (int i = 0; i < n; ++i)
    Scratch own(n);
}

// Left alone.

#pragma acc routine seq
void placement(void *where) { new (where) int(1); }

#pragma acc routine seq
void *droppedBranches(int target) {
#ifndef _OPENACC
  return malloc(8);
#endif
  if (!acc_on_device(acc_device_not_host))
    return malloc(8);
  if target (nv::target::is_host) {
    return malloc(target);
  }
  if (acc_on_device(acc_device_nvidia))
    return nullptr;
  return malloc(8);
}

void onTheHost(int n) {
  std::vector<double> v(n);
  double *p = v.data();
#pragma acc parallel loop copy(p[0:n])
  for (int i = 0; i < n; ++i)
    p[i] = v.size();
}
