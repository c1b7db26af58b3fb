// REQUIRES: cuda
// RUN: %check=gpu-shared-write %s -- | %expect %s

__global__ void inPlace(float *x, int n) {
  const int i = blockIdx.x * blockDim.x + threadIdx.x;
  if (i < n / 2 * 2)
    x[i] = x[i ^ 512];
    // CHECK: :[[@LINE-1]]:{{.*}} warning: thread 0 of block 2 reads element 0 of 'x' while thread 0 of block 0 writes it; write to another array
}

__global__ void blockAtomic(int *total) {
  atomicAdd_block(total, 1);
  // CHECK: :[[@LINE-1]]:{{.*}} warning: threads that differ in blockIdx.x update 'total' with an atomic that holds only within one block; drop '_block'
  atomicAdd_block(total + 1 + blockIdx.x, 1);
}

__global__ void redBlack(float *x, int color) {
  const int i = blockIdx.x * blockDim.x + threadIdx.x + 1;
  if (i % 2 == color)
    x[i] = x[i - 1] + x[i + 1];
}

// `n` is no more than the extent, and the strides are in no known order.
__global__ void layouts(float (*x)[64], float *y, int n, int plane, int pitch) {
  const int i = blockIdx.x * blockDim.x + threadIdx.x, j = blockIdx.y * blockDim.y + threadIdx.y;
  if (i < n && j < n) {
    x[j][i] += 1;
    for (int k = 1; k < n; ++k)
      y[k * plane + j * pitch + i] += y[(k - 1) * plane + j * pitch + i];
  }
}

// Its value was read before the barrier, and is the same in all threads.
__global__ void sameValue(float *x) {
  const float half = x[0] / 2;
  __syncthreads();
  x[0] = half;
}

__global__ void bySize(float *x) {
  switch (blockDim.x) {
  case 1:
    if (threadIdx.x % blockDim.x == 0)
      x[blockIdx.x] += 1;
  }
}

void launch(float *x, int *total, dim3 block) {
  inPlace<<<4, 256>>>(x, 1024);
  blockAtomic<<<4, 32>>>(total);
  redBlack<<<4, 256>>>(x, 0);
  sameValue<<<1, 64>>>(x);
  bySize<<<4, block>>>(x);
}

// Each thread has put the same value there before it reads.
__global__ void scaleAll(float *out, float *factors, int n, int count) {
  int i = blockIdx.x * blockDim.x + threadIdx.x;
  if (i >= n)
    return;
  factors[count - 1] = 0.001f;
  for (int k = 0; k < count; ++k)
    out[i + k * n] *= factors[k];
}

// Nothing says how a plane's size is related to that of a batch.
__global__ void normalize(float *v, int width, int height, int batchSize, int channels) {
  float *own = v + blockIdx.x * batchSize + threadIdx.x;
  for (int c = 0; c < channels; ++c)
    own[c * width * height] = c;
  for (int c = 1; c < channels; ++c)
    own[c * width * height] += own[(c - 1) * width * height];
}
