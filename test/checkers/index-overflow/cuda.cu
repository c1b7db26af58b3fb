// REQUIRES: cuda
// RUN: %check=gpu-index-overflow %s -- | %expect %s

#include <cstdint>

__global__ void product(float *logits, int width) {
  float *row = logits + int(blockIdx.x) * width;
  // CHECK: :[[@LINE-1]]:{{.*}} warning: this index of 'row' is 2,147,500,000 in thread 0 of block 42,950, but is computed in 32 bits, which hold at most 2,147,483,647; compute it in 64 bits
  for (int i = threadIdx.x; i < width; i += blockDim.x)
    row[i] = 0;
}

__global__ void wide(float *logits, int width) { logits[size_t(blockIdx.x) * width + threadIdx.x] = 0; }

__global__ void hash(float *table) { table[(blockIdx.x * 256 + threadIdx.x) * 2654435761u % 1024] = 0; }

__global__ void guarded(float *logits, int width) {
  if (blockIdx.x < 1000)
    logits[int(blockIdx.x) * width] = 0;
}

__global__ void gather(const int64_t *rows, int64_t count, const float *table, float *out) {
  const int64_t row = rows[blockIdx.x];
  if (row < 0 || row >= count)
    return;
  const int at = row * 50000 + threadIdx.x;
  // CHECK: :[[@LINE-1]]:{{.*}} warning: this index of 'table' is 3,276,750,000 in thread 0 of block 0, but is narrowed to 32 bits, which hold at most 2,147,483,647; compute it in 64 bits
  out[threadIdx.x] = table[at];
}

void large(const int64_t *rows, float *out) {
  const size_t count = 65536, width = 50000;
  float *x;
  cudaMalloc(&x, count * width * sizeof(float));
  product<<<count, 256>>>(x, width);
  wide<<<count, 256>>>(x, width);
  hash<<<count, 256>>>(x);
  guarded<<<count, 1>>>(x, width);
  cudaFree(x);
  cudaMalloc(&x, count * width * sizeof(float));
  gather<<<1, 256>>>(rows, count, x, out);
  cudaFree(x);
}

__global__ void clear(char *x, int n) {
  for (int i = threadIdx.x; i < n; i += blockDim.x)
    x[i] = 0;
}

void argument() {
  const size_t n = size_t(3) << 30;
  char *x;
  cudaMalloc(&x, n);
  clear<<<1, 256>>>(x, n);
  // CHECK: :[[@LINE-1]]:{{.*}} warning: 'n' of kernel 'clear' is 3,221,225,472, but is narrowed to 32 bits, which hold at most 2,147,483,647; use 'size_t'
  cudaFree(x);
}

void bytes(float **x) {
  int side = 50000;
  cudaMalloc(x, side * side * sizeof(float));
  // CHECK: :[[@LINE-1]]:{{.*}} warning: this size is 2,500,000,000, but is computed in 32 bits, which hold at most 2,147,483,647; use 'size_t'
}

// RUN: %check=gpu-index-overflow --strict %s -- | grep "this index of 'cells' is computed in 32 bits"
__global__ void widened(float *cells, int width) {
  const size_t at = int(blockIdx.x) * width;
  cells[at] = 0;
}
