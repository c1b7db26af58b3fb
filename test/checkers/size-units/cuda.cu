// REQUIRES: cuda
// RUN: %check=gpu-size-units %s -- | %expect %s
// RUN: %check=gpu-size-units --strict %s -- | %expect %s --check-prefixes=CHECK,STRICT

#include <cuda.h>
#include <vector>

__global__ void clear(double *x, size_t n) {
  const size_t i = blockIdx.x * blockDim.x + threadIdx.x;
  if (i < n)
    x[i] = 0;
}

void allocatesACount(size_t n) {
  double *d;
  cudaMalloc(&d, n);
  // CHECK: :[[@LINE-1]]:{{.*}} warning: 'cudaMalloc' takes a size in bytes, but is given a count of 'double'; multiply it by 'sizeof(double)' [gpu-size-units]
  // CHECK: note: 'd' is used past its end here
  clear<<<(n + 255) / 256, 256>>>(d, n);
}

void copiesACount(float *d, size_t n) {
  std::vector<float> h(n);
  cudaMemcpy(d, h.data(), h.size(), cudaMemcpyHostToDevice);
  // CHECK: :[[@LINE-1]]:{{.*}} warning: 'cudaMemcpy' takes a size in bytes
}

void bytesAsElements(size_t n, size_t k) {
  const size_t bytes = n * sizeof(int);
  int *h = new int[bytes];
  // CHECK: :[[@LINE-1]]:{{.*}} warning: a size in bytes is used as a count of 'int', which makes it 4 times too large
  int *d;
  cudaMalloc(&d, bytes);
  cudaMemcpy(d + k * sizeof(int), h, sizeof(int), cudaMemcpyHostToDevice);
  // CHECK: :[[@LINE-1]]:{{.*}} warning: a size in bytes is used as an index of 'int'
  cuMemsetD32((CUdeviceptr)d, 7, bytes);
  // CHECK: :[[@LINE-1]]:{{.*}} warning: a size in bytes is used as a count of 'int'
}

void *allocate(size_t count) {
  void *p;
  cudaMalloc(&p, count * sizeof(float));
  // CHECK: :[[@LINE-1]]:{{.*}} warning: this size is multiplied by 'sizeof(float)' twice
  // CHECK: note: it is in bytes from here
  return p;
}
void *scaledTwice(size_t n) { return allocate(n * sizeof(float)); }

__global__ void rows(float *m, size_t pitch) {
  m[blockIdx.x * pitch + threadIdx.x] = 0;
  // CHECK: :[[@LINE-1]]:{{.*}} warning: a pitch in bytes is used as an index of 'float'
  ((float *)((char *)m + blockIdx.x * pitch))[threadIdx.x] = 0;
  m[blockIdx.x * (pitch / sizeof(float)) + threadIdx.x] = 0;
  m[blockIdx.x * (pitch / 4) + threadIdx.x] = 0;
}
void pitched() {
  float *m;
  size_t pitch;
  cudaMallocPitch(&m, &pitch, 64 * sizeof(float), 8);
  rows<<<8, 64>>>(m, pitch);
}

void narrowed(float **d, size_t n) {
  const int bytes = n * sizeof(float);
  // STRICT: :[[@LINE-1]]:{{.*}} warning: this byte count is held in 32 bits
  cudaMalloc(d, bytes);
}

void countOfAGivenVector(const std::vector<float> &h, float *d) {
  cudaMemcpy(d, h.data(), h.size(), cudaMemcpyHostToDevice);
  // CHECK: :[[@LINE-1]]:{{.*}} warning: 'cudaMemcpy' takes a size in bytes
}

void countByLaterUse(float *h, const float *d, int n) {
  cudaMemcpy(h, d, n, cudaMemcpyDeviceToHost);
  // CHECK: :[[@LINE-1]]:{{.*}} warning: 'cudaMemcpy' takes a size in bytes
  for (int i = 0; i < n; ++i)
    h[i] *= 2;
}

void widthOfRows(const float *h, int n) {
  float *d;
  size_t pitch;
  cudaMallocPitch(&d, &pitch, n, n);
  // CHECK: :[[@LINE-1]]:{{.*}} warning: 'cudaMallocPitch' takes a size in bytes
  // CHECK: note: wider rows are copied here
  cudaMemcpy2D(d, pitch, h, n * sizeof(float), n * sizeof(float), n, cudaMemcpyHostToDevice);
}

// Left alone.

size_t workspaceSize();
void noSizeof(const float *h, size_t n) {
  float *d, *work;
  cudaMalloc(&d, 4 * n * sizeof(float));
  cudaMemcpy(d, h, n * 4, cudaMemcpyHostToDevice);
  cudaMemcpy(d, h, n << 2, cudaMemcpyHostToDevice);
  const size_t reported = workspaceSize();
  cudaMalloc(&work, reported);
  cudaMemset(work, 0, reported);
  const int small = 64 * sizeof(float);
  cudaMemset(work, 0, small);
}

// The 4 in a variable is no unit where the product is the number of elements.
void wide_rows(const float *host, int rows, int columns) {
  const int width = 4 * columns;
  float *device;
  cudaMalloc(&device, rows * width * sizeof(float));
  cudaMemcpy(device, host, rows * width, cudaMemcpyHostToDevice);
  // CHECK: :[[@LINE-1]]:{{.*}} warning: 'cudaMemcpy' takes a size in bytes
  cudaMemcpy(device, host, rows * columns * 4, cudaMemcpyHostToDevice);
  cudaFree(device);
}

void blockSums(const unsigned *in, unsigned length, unsigned threads) {
  unsigned blocks = length / (threads * 2);
  unsigned *sums;
  cudaMalloc(&sums, blocks * sizeof(unsigned));
  cudaMemcpy(sums, in, blocks, cudaMemcpyDeviceToDevice);
  // CHECK: :[[@LINE-1]]:{{.*}} warning: 'cudaMemcpy' takes a size in bytes, but is given a count of 'unsigned int'; multiply it by 'sizeof(unsigned int)'
  cudaFree(sums);
}

void manySizes(const float *in, bool wide, bool tall, int a, int b, int c, int d, int e) {
  size_t count = size_t(wide ? a : b) * (tall ? c : d) * e;
  float *copy;
  cudaMalloc(&copy, count);
  // CHECK: :[[@LINE-1]]:{{.*}} warning: 'cudaMalloc' takes a size in bytes, but is given a count of 'float'; multiply it by 'sizeof(float)'
  cudaMemcpy(copy, in, count * sizeof(float), cudaMemcpyHostToDevice);
  cudaFree(copy);
}

// The pitch of an image of bytes also counts its elements.
void labelsBesideImage(int width, int height, int row) {
  unsigned char *image;
  int *labels;
  size_t pitch;
  cudaMallocPitch(&image, &pitch, width, height);
  cudaMalloc(&labels, pitch * height * sizeof(int));
  cudaMemset(labels + row * pitch, 0, width * sizeof(int));
}
