// A stencil writes only the inside, so both of its buffers need a border.
// REQUIRES: cuda
// RUN: %check=gpu-* %s -- | %expect %s

#include <utility>

__global__ void smooth(const float *from, float *to, int n) {
  int i = blockIdx.x * blockDim.x + threadIdx.x;
  if (i > 0 && i < n - 1)
    to[i] = from[i - 1] + from[i + 1];
  // CHECK: :[[@LINE-1]]:{{.*}} warning: kernel 'smooth' reads element {{.*}} which nothing has written
}
__global__ void blur(const float *from, float *to, int n) {
  int i = blockIdx.x * blockDim.x + threadIdx.x;
  if (i > 0 && i < n - 1)
    to[i] = from[i - 1] + from[i + 1];
}

void oneBorder(float *h, int n, int steps) {
  float *a, *b;
  cudaMalloc(&a, n * sizeof(float));
  cudaMalloc(&b, n * sizeof(float));
  cudaMemcpy(a, h, n * sizeof(float), cudaMemcpyHostToDevice);
  for (int step = 0; step < steps; ++step) {
    smooth<<<(n + 255) / 256, 256>>>(a, b, n);
    std::swap(a, b);
  }
  cudaMemcpy(h, a, n * sizeof(float), cudaMemcpyDeviceToHost);
  cudaFree(a);
  cudaFree(b);
}

void bothBorders(float *h, int n, int steps) {
  float *a, *b;
  cudaMalloc(&a, n * sizeof(float));
  cudaMalloc(&b, n * sizeof(float));
  cudaMemcpy(a, h, n * sizeof(float), cudaMemcpyHostToDevice);
  cudaMemcpy(b, a, n * sizeof(float), cudaMemcpyDeviceToDevice);
  for (int step = 0; step < steps; ++step) {
    blur<<<(n + 255) / 256, 256>>>(a, b, n);
    std::swap(a, b);
  }
  cudaMemcpy(h, a, n * sizeof(float), cudaMemcpyDeviceToHost);
  cudaFree(a);
  cudaFree(b);
}
