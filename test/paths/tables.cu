// A store through a table of addresses may change any place that the table names.
// RUN: %check=gpu-* %s -- | %expect %s

struct Tensors {
  float *a, *b, *c, *d, *e, *loss;
};

float carved(float *pool, const int *sizes) {
  Tensors t = {};
  float **slots[] = {&t.a, &t.b, &t.c, &t.d, &t.e, &t.loss};
  for (int i = 0; i < 6; ++i) {
    *slots[i] = pool;
    pool += sizes[i];
  }
  float loss;
  cudaMemcpy(&loss, t.loss, sizeof loss, cudaMemcpyDeviceToHost);
  return loss;
}

float oneIsLeftOut(float *pool, const int *sizes) {
  Tensors t = {};
  float **slots[] = {&t.a, &t.b, &t.c, &t.d, &t.e};
  for (int i = 0; i < 5; ++i) {
    *slots[i] = pool;
    pool += sizes[i];
  }
  float loss;
  cudaMemcpy(&loss, t.loss, sizeof loss, cudaMemcpyDeviceToHost);
  // CHECK: :[[@LINE-1]]:{{.*}} [gpu-unallocated-use]
  return loss;
}
