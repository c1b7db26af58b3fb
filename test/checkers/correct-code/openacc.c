// REQUIRES: cuda
// RUN: %check='gpu-*' %s -- -acc | %expect %s

// Queues that are CUDA streams, tests of presence, the synchronous queue and 'always'.

#include <cuda_runtime.h>
#include <openacc.h>
#include <stdlib.h>

static void produce(float *a, int queue) {
#pragma acc parallel loop copyout(a[0:64]) async(queue)
  for (int i = 0; i < 64; i++)
    a[i] = i;
}

float streamOfQueue(float *a) {
  produce(a, 2);
  cudaStreamSynchronize((cudaStream_t)acc_get_cuda_stream(2));
  return a[0];
}

float streamTakenEarly(float *a, cudaEvent_t done) {
  cudaStream_t stream = acc_get_cuda_stream(3);
  produce(a, 3);
  cudaEventRecord(done, stream);
  cudaEventSynchronize(done);
  return a[0];
}

float queuesShareStream(float *a, cudaStream_t stream) {
  acc_set_cuda_stream(4, stream);
  acc_set_cuda_stream(5, stream);
  produce(a, 4);
#pragma acc wait(5)
  return a[0];
}

float queueFinishesCopy(const float *d) {
  float *h;
  cudaStream_t stream;
  cudaStreamCreate(&stream);
  cudaMallocHost((void **)&h, sizeof *h);
  acc_set_cuda_stream(6, stream);
  cudaMemcpyAsync(h, d, sizeof *h, cudaMemcpyDeviceToHost, stream);
  acc_wait(6);
  float value = *h;
  cudaFreeHost(h);
  return value;
}

float streamBoundElsewhere(float *a, cudaStream_t boundToSeven) {
  produce(a, 7);
  cudaStreamSynchronize(boundToSeven);
  return a[0];
}

float synchronousQueue(float *a) {
  produce(a, acc_async_sync);
  return a[0];
}

float allIntoSynchronous(float *a) {
  produce(a, 1);
  acc_wait_all_async(acc_async_sync);
  return a[0];
}

float directiveIntoSynchronous(float *a) {
  produce(a, 1);
#pragma acc wait(1) async(acc_async_sync)
  return a[0];
}

void mappedOnDemand(void) {
  float a[64] = {0};
  if (!acc_is_present(a, sizeof a))
    acc_copyin(a, sizeof a);
#pragma acc parallel loop present(a)
  for (int i = 0; i < 64; i++)
    a[i] = i;
  if (acc_is_present(a, sizeof a))
    acc_delete(a, sizeof a);
}

void presenceInClause(void) {
  float a[64] = {0};
  int resident = acc_is_present(a, sizeof a);
#pragma acc update self(a) if(resident)
}

void deletedUntilAbsent(void) {
  float *a = calloc(64, sizeof *a);
  acc_copyin(a, 64 * sizeof *a);
  acc_copyin(a, 64 * sizeof *a);
  while (acc_is_present(a, 64 * sizeof *a))
    acc_delete(a, 64 * sizeof *a);
  free(a);
}

void presenceByAddress(void) {
  float a[64] = {0};
  if (acc_deviceptr(a))
    acc_update_device(a, sizeof a);
}

float alwaysOut(void) {
  float a[64], first;
#pragma acc data create(a)
  {
#pragma acc parallel loop copyout(always: a)
    for (int i = 0; i < 64; i++)
      a[i] = i;
    first = a[0];
  }
  return first;
}

float alwaysBothWays(void) {
  float a[64] = {0}, first;
#pragma acc enter data create(a)
#pragma acc parallel loop copy(always: a[0:64])
  for (int i = 0; i < 64; i++)
    a[i] += i;
  first = a[1];
#pragma acc parallel loop copy(alwaysin: a)
  for (int i = 0; i < 64; i++)
    a[i] += i;
#pragma acc serial copy(alwaysout: a)
  a[0] = 1;
  first += a[0];
#pragma acc exit data delete(a)
  return first;
}

float waitOnlyQueued(float *a) {
  produce(a, 1);
  acc_wait_async(1, 2);
  return a[0];
  // CHECK: :[[@LINE-1]]:{{.*}} warning: the host reads 'a' while a copy on queue 1
}

void presenceTestReversed(void) {
  float a[64] = {0};
  if (!acc_is_present(a, sizeof a)) {
#pragma acc update device(a)
// CHECK: :[[@LINE-1]]:{{.*}} warning: 'update' needs 'a' on the device
  }
}

float alwaysInOnly(void) {
  float a[64] = {0}, first;
#pragma acc data create(a)
  {
#pragma acc parallel loop copy(alwaysin: a)
    for (int i = 0; i < 64; i++)
      a[i] += i;
    first = a[1];
    // CHECK: :[[@LINE-1]]:{{.*}} warning: the host reads 'a', but device code has changed it
  }
  return first;
}
