// A kernel that reduces each row with shuffles is meant for rows of whole warps.
// REQUIRES: cuda
// RUN: %check=gpu-* %s -- | %expect %s

__global__ void sumRows(const float *in, float *out, int rows, int length) {
  int index = blockIdx.x * blockDim.x + threadIdx.x;
  if (index / length < rows) {
    float sum = in[index];
    for (int step = 16; step > 0; step /= 2)
      sum += __shfl_down_sync(0xffffffff, sum, step);
    if (index % length == 0)
      out[index / length] = sum;
  }
}

__global__ void sumAll(const float *in, float *out, int n) {
  int index = blockIdx.x * blockDim.x + threadIdx.x;
  if (index < n) {
    float sum = in[index];
    for (int step = 16; step > 0; step /= 2)
      // CHECK: :[[@LINE+1]]:{{.*}} warning: {{.*}} [gpu-divergent-barrier]
      sum += __shfl_down_sync(0xffffffff, sum, step);
    if (index % 32 == 0)
      atomicAdd(out, sum);
  }
}

// A return that all threads take together excuses none of them.
__global__ void flush(const int *count, int *total, int *out) {
  __shared__ int base;
  if (*count <= 0)
    return;
  if (threadIdx.x == 0) {
    base = atomicAdd(total, *count);
    // CHECK: :[[@LINE+1]]:{{.*}} warning: {{.*}} [gpu-divergent-barrier]
    __syncthreads();
  }
  out[base + threadIdx.x] = 1;
}
