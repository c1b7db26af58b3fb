// REQUIRES: cuda
// RUN: %check=gpu-symbol-misuse %s -- | %expect %s

__constant__ float c;
__device__ float a[8], b[8], known[8];
__global__ void fill(float *x) { x[0] = 1; }

void misuses(float *h, float *d) {
  cudaMemcpyToSymbol("c", h, 4);
  // CHECK: :[[@LINE-1]]:{{.*}} warning: 'cudaMemcpyToSymbol' takes a device variable, but is given a string; pass the variable itself [gpu-symbol-misuse]
  cudaMemcpyToSymbol(&c, h, 4);
  // CHECK: :[[@LINE-1]]:{{.*}} warning: {{.*}} is given a pointer to 'c'
  cudaMemcpyFromSymbol(h, (void *)&c, 4);
  // CHECK: :[[@LINE-1]]:{{.*}} warning: {{.*}} is given a pointer to 'c'
  cudaMemcpyToSymbol(a[1], h, 4);
  // CHECK: :[[@LINE-1]]:{{.*}} warning: {{.*}} is given a part of 'a'
  cudaMemcpyToSymbol(d, h, 4);
  // CHECK: :[[@LINE-1]]:{{.*}} warning: {{.*}} is given 'd', which is no '__device__' or '__constant__' variable
  cudaMemcpy(a, h, 4, cudaMemcpyHostToDevice);
  // CHECK: :[[@LINE-1]]:{{.*}} warning: the host's address of 'a' is no device pointer, but 'cudaMemcpy' uses it as one
  fill<<<1, 1>>>(b);
  // CHECK: :[[@LINE-1]]:{{.*}} warning: the host's address of 'b' is no device pointer, but kernel 'fill'
}

// Left alone.

__managed__ float managed[8];
template <class T> void set(const T &symbol, const float *h) { cudaMemcpyToSymbol(symbol, h, 4); }
void uses(float *h, const void *unknown) {
  cudaMemcpyToSymbol(c, h, 4);
  cudaMemcpyToSymbol((const void *)&c, h, 4);
  cudaMemcpyToSymbol(a, h, 4, 4);
  cudaMemcpyToSymbol(unknown, h, 4);
  set(c, h);
  float *address;
  cudaGetSymbolAddress((void **)&address, known);
  fill<<<1, 1>>>(address);
  fill<<<1, 1>>>(managed);
}
