// REQUIRES: cuda
// RUN: %check=gpu-device-heap-exhaustion %s -- -DCASE=1 | count 0
// RUN: %check=gpu-device-heap-exhaustion %s -- -DCASE=2 | count 0
// RUN: %check=gpu-device-heap-exhaustion %s -- -DCASE=3 | count 0
// RUN: %check=gpu-device-heap-exhaustion %s -- -DCASE=4 | %expect %s --check-prefix=SMALL
// RUN: %check=gpu-device-heap-exhaustion %s -- -DCASE=5 | %expect %s --check-prefix=LATE

__global__ void work(int bytes) { free(malloc(bytes)); }
// SMALL: :[[@LINE-1]]:{{.*}} warning: 1,000 blocks of 50,000 bytes are live at once, but the 16 MiB device heap holds 314; set cudaLimitMallocHeapSize to 64 MiB

void setUpElsewhere();
static void raise(size_t bytes) { cudaDeviceSetLimit(cudaLimitMallocHeapSize, bytes); }
// SMALL: :[[@LINE-1]]:{{.*}} note: the limit is set here
// LATE: :[[@LINE-2]]:{{.*}} warning: the heap limit is set too late

int main() {
#if CASE == 1
  raise(64 << 20);
#elif CASE == 2
  size_t limit;
  cudaDeviceGetLimit(&limit, cudaLimitMallocHeapSize);
  raise(8 * limit);
#elif CASE == 3
  setUpElsewhere();
#elif CASE == 4
  raise(16 << 20);
#else
  work<<<1, 1>>>(8);
  // LATE: :[[@LINE-1]]:{{.*}} note: kernel 'work' uses the heap here
  raise(64 << 20);
  return 0;
#endif
  work<<<1, 1000>>>(50000);
}
