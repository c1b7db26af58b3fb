// REQUIRES: cuda
// RUN: %check=gpu-misaligned-access %s -- | %expect %s

__global__ void rows(float *x) {
  *reinterpret_cast<float4 *>(x + threadIdx.x * 6) = make_float4(0, 0, 0, 0);
  // CHECK: :[[@LINE-1]]:{{.*}} warning: thread 1 of block 0 writes 16 bytes at byte 24 of 'x', but the address must be a multiple of 16
}

__global__ void carved(double *out, int floats) {
  extern __shared__ float pool[];
  double *sums = reinterpret_cast<double *>(pool + floats);
  sums[threadIdx.x] = 1;
  // CHECK: :[[@LINE-1]]:{{.*}} warning: thread 0 of block 0 writes 8 bytes at byte 132 of 'pool', but the address must be a multiple of 8
  out[threadIdx.x] = sums[threadIdx.x];
}

__global__ void counter(unsigned long long *total) {
  atomicAdd(total, 1ULL);
  // CHECK: :[[@LINE-1]]:{{.*}} warning: thread 0 of block 0 writes 8 bytes at byte 1,001 of 'pool', but the address must be a multiple of 8
}

struct __attribute__((packed)) Record {
  char kind;
  int values[2];
};

__global__ void aligned(float *x, float *y, Record *records, int width) {
  const int at = threadIdx.x * 6;
  if (at % 4 == 0)
    *reinterpret_cast<float4 *>(x + at) = make_float4(0, 0, 0, 0);
  *reinterpret_cast<float4 *>(y + threadIdx.x * width) = make_float4(0, 0, 0, 0);
  records[threadIdx.x].values[1] = 0;
}

void launch(float *x, float *y, double *out, Record *records, int width) {
  rows<<<1, 32>>>(x);
  carved<<<1, 32, 1024>>>(out, 33);
  aligned<<<1, 32>>>(x, y, records, width);
  char *pool;
  cudaMalloc(&pool, 1024);
  counter<<<1, 32>>>(reinterpret_cast<unsigned long long *>(pool + 1001));
  cudaFree(pool);
}
