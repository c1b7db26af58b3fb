// The allocator's size classes decide, not the sum of the requests.
// REQUIRES: cuda
// RUN: %check=gpu-device-heap-exhaustion %s -- | %expect %s
// RUN: %check=gpu-device-heap-exhaustion %s --config='{CheckOptions: {gpu.HeapSize: 4GB}}' -- | count 0

__global__ void overClass() {
  free(malloc(53268));
  // CHECK: :[[@LINE-1]]:{{.*}} warning: 100 blocks of 53,268 bytes are live at once, but the 8 MiB device heap holds 78; set cudaLimitMallocHeapSize to 16 MiB [gpu-device-heap-exhaustion]
  // CHECK: note: 100 threads of kernel 'overClass' allocate
}

template <class T> __device__ T *take(int n) {
  return new T[n];
  // CHECK: :[[@LINE-1]]:{{.*}} warning: 2,048 blocks of 20,000 bytes
  // CHECK: note: 'take' is called here
}
__global__ void byArgument(int n) { delete[] take<float>(n); }

__global__ void oneHugeBlock() {
  free(malloc(9 << 20));
  // CHECK: :[[@LINE-1]]:{{.*}} warning: 1 block of 9,437,184 bytes does not fit in the 8 MiB device heap
}

__global__ void together() {
  void *a = malloc(50000);
  void *b = malloc(40000);
  // CHECK: :[[@LINE-1]]:{{.*}} warning: 100 blocks of 40,000 bytes and those allocated before take more than
  free(a);
  free(b);
}

__global__ void residentOnly() {
  free(malloc(1024));
  // CHECK: :[[@LINE-1]]:{{.*}} warning: 15,360 blocks of 1,024 bytes are live at once
}

__global__ void guarded(int n) {
  if (blockIdx.x * blockDim.x + threadIdx.x < n)
    free(malloc(50000));
    // CHECK: :[[@LINE-1]]:{{.*}} warning: 200 blocks of 50,000 bytes
}

// Left alone.

__global__ void withinClass() { free(malloc(53264)); }
__global__ void inTurn() {
  free(malloc(50000));
  for (int i = 0; i < 100; ++i)
    free(malloc(50000));
}
__global__ void smallAndFreed() { free(malloc(64)); }
__global__ void onePerBlock() {
  if (threadIdx.x == 0)
    free(malloc(50000));
}
__global__ void unknownSize(int n) { free(malloc(n)); }
__global__ void chosenByData(const int *wanted) {
  if (wanted[threadIdx.x])
    free(malloc(50000));
}

void launches(int unknown, const int *data) {
  overClass<<<1, 100>>>();
  byArgument<<<16, 128>>>(5000);
  oneHugeBlock<<<1, 1>>>();
  together<<<1, 100>>>();
  residentOnly<<<100000, 256>>>();
  guarded<<<4, 256>>>(200);

  withinClass<<<1, 157>>>();
  inTurn<<<1, 100>>>();
  smallAndFreed<<<100000, 256>>>();
  onePerBlock<<<100, 256>>>();
  unknownSize<<<64, 256>>>(unknown);
  withinClass<<<1, unknown>>>();
  chosenByData<<<1, 1024>>>(data);
}
