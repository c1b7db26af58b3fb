// REQUIRES: cuda
// RUN: grep -v '^ *//' %s > %t.cu
// RUN: %check=gpu-sizeof-mismatch --fix %t.cu -- > %t.out
// RUN: FileCheck %s < %t.cu
// RUN: %nvcc -c %t.cu -o %t.o

struct Grid {
  float cells[128];
};
#define BYTES(n) ((n) * sizeof(float *))

template <class T> void make(T **out, int n) { cudaMalloc(out, n * sizeof(T *)); }
// CHECK: cudaMalloc(out, n * sizeof(T));

void all(Grid *g, float *f, float **t, double *d, const float *h, int n) {
  cudaMalloc(&g, sizeof(Grid *));
  // CHECK: cudaMalloc(&g, sizeof(Grid));
  cudaMalloc(&f, n * sizeof f);
  // CHECK: cudaMalloc(&f, n * sizeof(*f));
  cudaMalloc(&t, n * sizeof(float));
  // CHECK: cudaMalloc(&t, n * sizeof(float *));
  cudaMalloc(&d, n * sizeof(float));
  // CHECK: cudaMalloc(&d, n * sizeof(double));
  make(&g, n);
  make(&f, n);

  // The count is missing too, and a macro may serve other types.
  cudaMemcpy(f, h, sizeof(h), cudaMemcpyHostToDevice);
  // CHECK: cudaMemcpy(f, h, sizeof(h),
  cudaMemset(f, 0, BYTES(n));
  // CHECK: cudaMemset(f, 0, BYTES(n));
}
