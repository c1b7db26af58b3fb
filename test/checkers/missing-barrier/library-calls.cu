// Races through what the libraries do in device code.
// REQUIRES: cuda
// RUN: %check=gpu-* %s -- -DBARRIER= | %expect %s
// RUN: %check=gpu-* %s -- '-DBARRIER=__syncthreads()' | count 0

#include <cuda_fp16.h>
#include <mma.h>

using namespace nvcuda;

__global__ void cleared(int *out) {
  __shared__ int sums[8];
  if (threadIdx.x == 255)
    memset(sums, 0, sizeof(sums));
  BARRIER;
  // CHECK: :[[@LINE+1]]:{{.*}} warning: {{.*}} 'sums', {{.*}} [gpu-missing-barrier]
  out[threadIdx.x] = sums[threadIdx.x % 8];
}

__global__ void pairs(float *data) {
  __shared__ half2 tile[256];
  tile[threadIdx.x] = __float2half2_rn(data[threadIdx.x]);
  BARRIER;
  // CHECK: :[[@LINE+1]]:{{.*}} warning: {{.*}} 'tile', {{.*}} [gpu-missing-barrier]
  data[threadIdx.x] = __low2float(tile[255 - threadIdx.x]);
}

__global__ void square(const half *in, float *out) {
  __shared__ half tile[256];
  tile[threadIdx.x] = in[threadIdx.x];
  BARRIER;
  wmma::fragment<wmma::matrix_a, 16, 16, 16, half, wmma::row_major> left;
  wmma::fragment<wmma::matrix_b, 16, 16, 16, half, wmma::row_major> right;
  wmma::fragment<wmma::accumulator, 16, 16, 16, float> sum;
  wmma::fill_fragment(sum, 0.0f);
  // CHECK: :[[@LINE+1]]:{{.*}} warning: {{.*}} 'tile', {{.*}} [gpu-missing-barrier]
  wmma::load_matrix_sync(left, tile, 16);
  wmma::load_matrix_sync(right, in, 16);
  wmma::mma_sync(sum, left, right, sum);
  wmma::store_matrix_sync(out + threadIdx.x / 32 * 256, sum, 16,
                          wmma::mem_row_major);
}

__global__ void tree(float *data) {
  __shared__ float sums[256];
  sums[threadIdx.x] = data[threadIdx.x];
  __syncthreads();
  for (int level = 0; level < int(log2f(256)); ++level) {
    const int step = pow(2, level);
    if (threadIdx.x % (2 * step) == 0)
      // CHECK: :[[@LINE+1]]:{{.*}} warning: {{.*}} 'sums', {{.*}} [gpu-missing-barrier]
      sums[threadIdx.x] += sums[threadIdx.x + step];
    BARRIER;
  }
  if (threadIdx.x == 0)
    data[0] = sums[0];
}

__global__ void planes(float *data, int first, int end) {
  __shared__ float plane[256];
  const int each = (end - first + gridDim.x - 1) / gridDim.x;
  const int start = first + blockIdx.x * each;
  for (int z = start; z < start + each && z < end; ++z) {
    __syncthreads();
    plane[threadIdx.x] = data[z * 256 + threadIdx.x];
    BARRIER;
    // CHECK: :[[@LINE+1]]:{{.*}} warning: {{.*}} 'plane', {{.*}} [gpu-missing-barrier]
    data[z * 256 + threadIdx.x] = plane[255 - threadIdx.x];
  }
}

void run(int *a, float *x, half *h, int first, int end) {
  cleared<<<1, 256>>>(a);
  pairs<<<1, 256>>>(x);
  square<<<1, 256>>>(h, x);
  tree<<<1, 256>>>(x);
  planes<<<(end - first + 7) / 8, 256>>>(x, first, end);
}
