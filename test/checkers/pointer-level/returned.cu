// A parameter that is returned does reach the caller.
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
