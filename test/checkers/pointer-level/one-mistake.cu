// A parameter that is returned does reach the caller, which may then lose it.
// RUN: %check=gpu-* %s -- | %expect %s

static float *allocate(float *p, size_t bytes) {
  cudaMalloc(&p, bytes);
  return p;
}

void forgets() {
  float *x = nullptr;
  x = allocate(x, 64);
  // CHECK: :[[@LINE-1]]:{{.*}} [gpu-leak]
  cudaMemset(x, 0, 64);
}

// The wrong `&` is the one mistake. It does not make the object device memory.
struct Layer {
  float *sum, total;
  void collect();
};
void Layer::collect() {
  float own;
  cudaMemcpy(&own, &sum, sizeof(float), cudaMemcpyDeviceToHost);
  // CHECK: :[[@LINE-1]]:{{.*}} [gpu-pointer-level]
  total += own;
}
