// What the guards say counts where the launch's sizes are unknown.
// REQUIRES: cuda
// RUN: %check=gpu-* %s -- | %expect %s

__global__ void upTo(float *a, int n) {
  int i = blockIdx.x * blockDim.x + threadIdx.x;
  if (i <= n)
    // CHECK: :[[@LINE+1]]:{{.*}} warning: {{.*}} [gpu-out-of-bounds]
    a[i] = 0;
}

__global__ void below(float *a, int n) {
  int i = blockIdx.x * blockDim.x + threadIdx.x;
  if (i < n)
    a[i] = 0;
}

void launch(int n, int blocks) {
  float *a;
  cudaMalloc(&a, n * sizeof(float));
  below<<<blocks, 256>>>(a, n);
  upTo<<<blocks, 256>>>(a, n);
  cudaFree(a);
}

__global__ void sumAnyBlock(int *data) {
  __shared__ int part[512];
  part[threadIdx.x] = data[threadIdx.x];
  __syncthreads();
  if (blockDim.x >= 1024 && threadIdx.x < 512)
    data[threadIdx.x] = part[threadIdx.x + 512];
}
