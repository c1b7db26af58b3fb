// REQUIRES: cuda
// RUN: %check=gpu-out-of-bounds %s -- | %expect %s

#include <cmath>
#include <typeinfo>

static float *floats(size_t n) {
  float *d;
  cudaMalloc(&d, n * sizeof(float));
  return d;
}
#define INDEX (blockIdx.x * blockDim.x + threadIdx.x)

void copies(const float *h, int n) {
  cudaMemcpy(floats(n), h, (n + 1) * sizeof(float), cudaMemcpyHostToDevice);
  // CHECK: :[[@LINE-1]]:{{.*}} warning: 'cudaMemcpy' writes 'floats(n)' up to byte 4,040, but it has only 4,036 when 'n' is 1,009 [gpu-out-of-bounds]
  cudaMemset(floats(n), 0, 8 * n);
  // CHECK: :[[@LINE-1]]:{{.*}} warning: 'cudaMemset' writes
  cudaMemset(floats(100) + 50, 0, 51 * sizeof(float));
  // CHECK: :[[@LINE-1]]:{{.*}} warning: {{.*}} up to byte 404, but it has only 400 [
}

__constant__ float table[16];
void symbol(const float *h) {
  cudaMemcpyToSymbol(table, h, 16 * sizeof(float), 4);
  // CHECK: :[[@LINE-1]]:{{.*}} warning: 'cudaMemcpyToSymbol' writes 'table' up to byte 68
}

void rowsAndSlices(const float *h) {
  float *d;
  size_t pitch;
  cudaMallocPitch(&d, &pitch, 256, 8);
  cudaMemcpy2D(d, pitch, h, 256, 256, 9, cudaMemcpyHostToDevice);
  // CHECK: :[[@LINE-1]]:{{.*}} warning: 'cudaMemcpy2D' writes 'd'
  cudaPitchedPtr volume;
  cudaMalloc3D(&volume, make_cudaExtent(256, 4, 4));
  cudaMemset3D(volume, 0, make_cudaExtent(256, 4, 4));
  cudaMemset3D(volume, 0, make_cudaExtent(256, 4, 5));
  // CHECK: :[[@LINE-1]]:{{.*}} warning: 'cudaMemset3D' writes
}

void chunks(const float *h) {
  float *d = floats(1000);
  for (int start = 0; start < 1000; start += 128)
    cudaMemcpy(d + start, h + start, 128 * sizeof(float), cudaMemcpyHostToDevice);
    // CHECK: :[[@LINE-1]]:{{.*}} warning: {{.*}} up to byte 4,096, but it has only 4,000
}

__global__ void unguarded(float *x) { x[INDEX] = 0; }
// CHECK: :[[@LINE-1]]:{{.*}} warning: kernel 'unguarded' writes 'x'
// CHECK: note: it is launched here
__global__ void unguardedToo(float *x) { x[INDEX] = 0; }
// CHECK: :[[@LINE-1]]:{{.*}} warning: kernel 'unguardedToo' writes 'x'
__global__ void offByOne(float *x, int n) {
  if (INDEX <= n)
    x[INDEX] = 0;
    // CHECK: :[[@LINE-1]]:{{.*}} warning: kernel 'offByOne' writes 'x' up to byte 4,040
}
__global__ void neighbour(float *x, int n) {
  for (int i = INDEX; i < n; i += blockDim.x * gridDim.x)
    x[i] = x[i + 1];
    // CHECK: :[[@LINE-1]]:{{.*}} warning: kernel 'neighbour' reads 'x'
}
__global__ void tile(float *x) {
  __shared__ float part[128];
  part[threadIdx.x] = x[0];
  // CHECK: :[[@LINE-1]]:{{.*}} warning: kernel 'tile' writes 'part' up to byte 1,024, but it has only 512
}
void kernels(int n) {
  unguarded<<<(n + 255) / 256, 256>>>(floats(n));
  unguardedToo<<<ceil(n / 256.0), 256>>>(floats(n));
  offByOne<<<n / 256 + 1, 256>>>(floats(n), n);
  neighbour<<<4, 64>>>(floats(n), n);
  tile<<<1, 256>>>(floats(1));
}

float hostLoop(int n) {
  float *m, sum = 0;
  cudaMallocManaged(&m, n * sizeof(float));
  for (int i = 0; i <= n; ++i)
    sum += m[i];
    // CHECK: :[[@LINE-1]]:{{.*}} warning: the host reads 'm'
  return sum;
}

float oneElementBack(int n) {
  float *h = new float[n], sum = 0;
  cudaMemcpy(h, floats(n), sizeof(float), cudaMemcpyDeviceToHost);
  // CHECK: :[[@LINE-1]]:{{.*}} warning: 'cudaMemcpy' copies one element to 'h', but more are read
  for (int i = 0; i < n; ++i)
    sum += h[i];
  return sum;
}

void countLeftOut(const float *h, int n) {
  cudaMemcpy(floats(1), h, n * sizeof(float), cudaMemcpyHostToDevice);
  // CHECK: :[[@LINE-1]]:{{.*}} warning: {{.*}} but it has only 4 when 'n' is 1,009
}

// Left alone.

__global__ void guarded(float *x, int n) {
  const int i = INDEX;
  if (i >= n)
    return;
  x[i] = i > 0 && i < n - 1 ? x[i - 1] + x[i + 1] : x[min(i + 1, n - 1)];
}
__global__ void exact(float *x) { x[INDEX] = 0; }
__global__ void matrix(float *x, int w, int h) {
  const int row = blockIdx.y * blockDim.y + threadIdx.y;
  if (INDEX < w && row < h)
    x[row * w + INDEX] = 0;
}
__global__ void byData(float *x, const int *valid) {
  if (valid[INDEX / 1000])
    x[INDEX] = 0;
}
void right(const float *h, int n, int m, const int *valid) {
  cudaMemcpy(floats(n) + n / 2, h, (n - n / 2) * sizeof(float), cudaMemcpyHostToDevice);
  cudaMemcpy(floats(n), h, m * sizeof(float), cudaMemcpyHostToDevice);
  cudaMemcpy(floats(n), h, 5000 * sizeof(float), cudaMemcpyHostToDevice);
  guarded<<<(n + 255) / 256, 256>>>(floats(n), n);
  exact<<<n / 256, 256>>>(floats(n));
  matrix<<<dim3((n + 15) / 16, (m + 15) / 16), dim3(16, 16)>>>(floats(n * m), n, m);
  byData<<<8, 256>>>(floats(1000), valid);
  float *d;
  size_t pitch;
  cudaMallocPitch(&d, &pitch, n * sizeof(float), m);
  cudaMemcpy2D(d, pitch, h, n * sizeof(float), n * sizeof(float), m, cudaMemcpyHostToDevice);
}

void knownMultiple(int n) {
  if (n % 256 != 0)
    return;
  exact<<<(n + 255) / 256, 256>>>(floats(n));
}

float resultInFirstElement(int n) {
  float *h = new float[n];
  cudaMemcpy(h, floats(n), sizeof(float), cudaMemcpyDeviceToHost);
  return h[0];
}

__global__ void tiles(float *x, int n) {
  for (int start = 0; start < n; start += 32)
    x[(blockIdx.x * 32 + threadIdx.y) * n + start + threadIdx.x] = 0;
}
void takenForAMultiple(int n) { tiles<<<n / 32, dim3(32, 32)>>>(floats(n * n), n); }

template <class Real> void byTypeId(const void *h) {
  Real *d;
  cudaMalloc(&d, sizeof(Real));
  if (typeid(Real) == typeid(double))
    cudaMemcpy(d, h, 8, cudaMemcpyHostToDevice);
}
template void byTypeId<float>(const void *);
