// Blocks that give each of a few items a thread, and indices that a loop computes.
// REQUIRES: cuda
// RUN: %check=gpu-* %s -- | %expect %s

__global__ void coefficients(const float *c, const float *x, float *y, int count) {
  extern __shared__ float known[];
  if (threadIdx.x < count)
    known[threadIdx.x] = c[threadIdx.x];
  __syncthreads();
  float sum = 0;
  for (int j = 0; j < count; ++j)
    sum += known[j] * x[threadIdx.x];
  y[threadIdx.x] = sum;
}

__global__ void waitsInside(const float *c, float *y, int count) {
  extern __shared__ float known[];
  if (threadIdx.x < count) {
    known[threadIdx.x] = c[threadIdx.x];
    __syncthreads();
    // CHECK-DAG: :[[@LINE-1]]:{{.*}} warning: thread 0 reaches '__syncthreads', but thread 191 does not
  }
  y[threadIdx.x] = known[0];
}

__global__ void rowWaitsInside(const int *start, const float *values, float *y) {
  __shared__ float row[256];
  int length = start[blockIdx.x + 1] - start[blockIdx.x];
  if (threadIdx.x < length) {
    row[threadIdx.x] = values[start[blockIdx.x] + threadIdx.x];
    __syncthreads();
    // CHECK-DAG: :[[@LINE-1]]:{{.*}} warning: {{.*}} [gpu-divergent-barrier]
  }
  y[blockIdx.x * 256 + threadIdx.x] = row[0];
}

__global__ void sharedCount(const int *sizes, const int *graph, int *out) {
  __shared__ int neighbours[64], count;
  int t = threadIdx.x;
  if (t == 0)
    count = sizes[blockIdx.x];
  __syncthreads();
  if (t < count)
    neighbours[t] = graph[blockIdx.x * 64 + t];
  if (t / 4 < count)
    out[blockIdx.x * 256 + t] = neighbours[t / 4];
  // CHECK-DAG: :[[@LINE-1]]:{{.*}} warning: {{.*}} [gpu-missing-barrier]
}

__device__ unsigned reversed(unsigned index, int bits) {
  unsigned result = 0;
  for (int bit = 0; bit < bits; ++bit, index >>= 1)
    result = result << 1 | (index & 1);
  return result;
}

__global__ void permute(const float *x, float *y) {
  __shared__ float points[256];
  points[reversed(threadIdx.x, 8)] = x[threadIdx.x];
  y[threadIdx.x] = points[threadIdx.x];
  // CHECK-DAG: :[[@LINE-1]]:{{.*}} warning: {{.*}} [gpu-missing-barrier]
}

// No launch says how many planes a block has, so it has no more than the array.
__global__ void twoFields(float *f, int pitch) {
  int cell = threadIdx.x + (threadIdx.y + threadIdx.z * 16) * pitch;
  f[cell] = 1;
  f[cell + 3 * 16 * pitch] = 2;
}

void run(float *x, float *y, int *a, int *b, int count, int rows) {
  coefficients<<<1, 256, count * sizeof(float)>>>(x, x, y, count);
  waitsInside<<<1, 256, count * sizeof(float)>>>(x, y, count);
  rowWaitsInside<<<rows, 256>>>(a, x, y);
  sharedCount<<<rows, 256>>>(a, a, b);
  permute<<<1, 256>>>(x, y);
}
