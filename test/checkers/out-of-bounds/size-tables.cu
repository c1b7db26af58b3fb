// Sizes that come from a table of constants are no free input.
// REQUIRES: cuda
// RUN: %check=gpu-* %s -- | %expect %s

#include <vector>

__global__ void clear(float *a) { a[blockIdx.x * 128 + threadIdx.x] = 0; }
// CHECK: :[[@LINE+1]]:{{.*}} warning: {{.*}} [gpu-out-of-bounds]
__global__ void clearOneMore(float *a) { a[blockIdx.x * 128 + threadIdx.x + 1] = 0; }

static void run(int n, void (*kernel)(float *)) {
  float *a;
  cudaMalloc(&a, n * sizeof(float));
  kernel<<<(n + 127) / 128, 128>>>(a);
  cudaFree(a);
}

void fromList() {
  for (int n : {256, 512, 1024, 2048, 4096})
    run(n, clear);
}

void fromVector() {
  std::vector<int> sizes = {256, 512, 1024, 2048, 4096};
  for (int n : sizes)
    run(n, clear);
}

void fromArray() {
  int sizes[] = {256, 512, 1024, 2048, 4096, 128, 256, 384, 512, 640};
  for (int i = 0; i < 10; ++i) {
    run(sizes[i], clear);
    run(sizes[i], clearOneMore);
  }
}
