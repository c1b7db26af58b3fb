// REQUIRES: cuda
// RUN: %check=gpu-* %s -- | %expect %s

#include <cooperative_groups.h>
namespace cg = cooperative_groups;

__global__ void bitonic(int *keys) {
  __shared__ int own[256];
  const unsigned i = threadIdx.x;
  own[i] = keys[i];
  __syncthreads();
  for (unsigned size = 2; size <= 256; size <<= 1)
    for (unsigned step = size >> 1; step > 0; step >>= 1) {
      const unsigned other = i ^ step;
      if (other > i && (own[i] > own[other]) == ((i & size) == 0)) {
        const int spare = own[i];
        own[i] = own[other];
        own[other] = spare;
      }
      __syncthreads();
    }
  keys[i] = own[i];
}

__global__ void doubleBuffer(float *x) {
  __shared__ float sums[2][128];
  int to = 0;
  sums[0][threadIdx.x] = x[threadIdx.x];
  __syncthreads();
  for (int step = 1; step < 128; step *= 2) {
    to = 1 - to;
    sums[to][threadIdx.x] = sums[1 - to][threadIdx.x] + (threadIdx.x >= step ? sums[1 - to][threadIdx.x - step] : 0);
    __syncthreads();
  }
  x[threadIdx.x] = sums[to][threadIdx.x];
}

__global__ void byWarps(float *x) {
  __shared__ float lanes[128];
  auto warp = cg::tiled_partition<32>(cg::this_thread_block());
  lanes[threadIdx.x] = x[threadIdx.x];
  warp.sync();
  x[threadIdx.x] = lanes[warp.meta_group_rank() * 32 + 31 - warp.thread_rank()];
}

__global__ void equalValues(const float *in, float *out) {
  __shared__ float row[32];
  row[threadIdx.x] = in[threadIdx.x];
  out[threadIdx.y * 32 + threadIdx.x] = row[threadIdx.x];
}

__global__ void lastBlock(float *parts, unsigned *done, float *total) {
  __shared__ bool isLast;
  if (threadIdx.x == 0) {
    parts[blockIdx.x] = 1;
    __threadfence();
    isLast = atomicInc(done, gridDim.x) == gridDim.x - 1;
  }
  __syncthreads();
  if (isLast && threadIdx.x < gridDim.x)
    atomicAdd(total, parts[threadIdx.x]);
}

// RUN: gpu-tidy --cuda-path=builtin --coverage --verbose %s -- 2>&1 | grep 'kernel: not judged, unsupported construct: inline assembly'
__global__ void namedBarrier(float *x) {
  __shared__ float row[128];
  row[threadIdx.x] = x[threadIdx.x];
  asm volatile("bar.sync 1, 128;");
  x[threadIdx.x] = row[127 - threadIdx.x];
}

// No launch is in sight. One needs a block of 32 by 16, and one a single block.
__global__ void transpose(const float *in, float *out) {
  __shared__ float tile[32][32];
  for (int i = 0; i < 32; i += 16)
    tile[threadIdx.y + i][threadIdx.x] = in[(threadIdx.y + i) * 32 + threadIdx.x];
  __syncthreads();
  for (int i = 0; i < 32; i += 16)
    out[(threadIdx.y + i) * 32 + threadIdx.x] = tile[threadIdx.x][threadIdx.y + i];
}

__global__ void oneBlock(const float *in, float *out) {
  __shared__ float factor;
  const int i = blockIdx.x * blockDim.x + threadIdx.x;
  if (i == 0)
    factor = in[0];
  __syncthreads();
  out[i] = factor;
}

void launch(int *keys, float *x, float *y, unsigned *done) {
  bitonic<<<1, 256>>>(keys);
  doubleBuffer<<<1, 128>>>(x);
  byWarps<<<1, 128>>>(x);
  equalValues<<<1, dim3(32, 4)>>>(x, y);
  lastBlock<<<16, 32>>>(x, done, y);
  namedBarrier<<<1, 128>>>(x);
}

__device__ void addByCas(unsigned long long *to, unsigned long long value) {
  unsigned long long old = *to, seen;
  do {
    seen = old;
    old = atomicCAS(to, seen, seen + value);
  } while (seen != old);
}

__global__ void seededByRead(unsigned long long *sums) {
  if (blockIdx.x == 0)
    addByCas(sums + threadIdx.x, 1);
  else
    addByCas(sums + threadIdx.x, 2);
}

// Both columns are within the row.
__global__ void swapColumns(float *x, int columns, int first, int second) {
  float *row = x + threadIdx.x * columns;
  const float spare = row[first];
  row[first] = row[first + second];
  row[first + second] = spare;
}

__global__ void firstOfBlock(const float *in, float *out, int n) {
  __shared__ float part[64];
  if (blockIdx.x * 64 + threadIdx.x < n)
    part[threadIdx.x] = in[blockIdx.x * 64 + threadIdx.x];
  __syncthreads();
  if (threadIdx.x == 0)
    out[blockIdx.x] = part[0];
}

void unrelatedSizes(float *x, float *y, int blocks, int n, int first, int second) {
  swapColumns<<<1, 64>>>(x, n, first, second);
  firstOfBlock<<<blocks, 64>>>(x, y, n);
}
