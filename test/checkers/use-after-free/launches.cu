// The notes lead to the launch, also through a thread that gets a reference.
// REQUIRES: cuda
// RUN: %check=gpu-* %s -- | %expect %s

#include <functional>
#include <thread>

__global__ void fill(int *x) { x[threadIdx.x] = 1; }
// CHECK: :[[@LINE-1]]:{{.*}} warning: 'x' is used by device code after 'cudaFree' has freed it

void late() {
  int *x;
  cudaMalloc(&x, 256);
  cudaFree(x);
  fill<<<1, 64>>>(x);
  // CHECK: :[[@LINE-1]]:{{.*}} note: kernel 'fill' is launched here
}

struct Batch {
  int *labels;
};
static void consume(Batch &batch) { cudaFree(batch.labels); }

void afterWorker(int *host) {
  Batch batch;
  cudaMalloc(&batch.labels, 256);
  std::thread worker(consume, std::ref(batch));
  worker.join();
  cudaMemcpy(host, batch.labels, 256, cudaMemcpyDeviceToHost);
  // CHECK: :[[@LINE-1]]:{{.*}} [gpu-use-after-free]
}
