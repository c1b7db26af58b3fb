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

// The count of a tree may always be a power of two.
__global__ void sweepDown(int count, int *sums) {
  extern __shared__ int tree[];
  const int own = threadIdx.x;
  tree[own] = sums[own];
  tree[own + count / 2] = sums[own + count / 2];
  int step = 1;
  for (int active = count / 2; active > 0; active /= 2)
    step *= 2;
  for (int active = 1; active < count; active *= 2) {
    step /= 2;
    __syncthreads();
    if (own < active)
      tree[step * (2 * own + 2) - 1] += tree[step * (2 * own + 1) - 1];
  }
  __syncthreads();
  sums[own] = tree[own];
  sums[own + count / 2] = tree[own + count / 2];
}

// A test of data does not stop the thread that is one too many.
__global__ void average(float *sums, const int *counts, int n) {
  const int i = blockIdx.x * blockDim.x + threadIdx.x;
  if (i <= n && counts[i % 4] > 0)
    // CHECK: :[[@LINE+1]]:{{.*}} warning: {{.*}} 'sums' in one thread more
    sums[i] = 0;
}
void averageAll(float *sums, const int *counts, int n) {
  average<<<(n + 255) / 256, 256>>>(sums, counts, n);
}

__global__ void addRow(float *matrix, const float *row, int height, int width) {
  const int i = blockIdx.x * blockDim.x + threadIdx.x;
  if (i <= height * width)
    // CHECK: :[[@LINE+1]]:{{.*}} warning: {{.*}} 'matrix' in one thread more
    matrix[i / width * width + i % width] = row[i % width];
}
void addRows(float *matrix, const float *row, int height, int width) {
  addRow<<<(height * width + 255) / 256, 256>>>(matrix, row, height, width);
}
