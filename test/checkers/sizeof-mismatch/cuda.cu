// REQUIRES: cuda
// RUN: %check=gpu-sizeof-mismatch %s -- | %expect %s
// RUN: %check=gpu-sizeof-mismatch --strict %s -- | %expect %s --check-prefixes=CHECK,STRICT

#include <complex>
#include <cstring>
#include <cuda.h>
#include <vector>

struct Grid {
  float cells[128];
  int rows, columns;
};
#define CHECKED(call)                                                          \
  do {                                                                         \
    if ((call) != cudaSuccess)                                                 \
      abort();                                                                 \
  } while (0)

void pointerType(Grid **out) {
  Grid *grid;
  CHECKED(cudaMallocManaged((void **)&grid, sizeof(Grid *)));
  // CHECK: :[[@LINE-1]]:{{.*}} warning: 'grid' gets 8 bytes, the size of a pointer, but 'Grid' takes 520 [gpu-sizeof-mismatch]
  *out = grid;
}

void pointerVariable(double *d, const double *h, int n) {
  cudaMemcpy(d, h, n * sizeof(h), cudaMemcpyHostToDevice);
  // CHECK: :[[@LINE-1]]:{{.*}} warning: 'cudaMemcpy' is given 8 bytes for each element, the size of a pointer, but the type meant is 'double'
  cudaMemsetAsync(d, 0, sizeof d * n);
  // CHECK: :[[@LINE-1]]:{{.*}} warning: 'cudaMemsetAsync' is given
}

void sizeVariable(float **d, int n) {
  const size_t bytes = n * sizeof(float *);
  // CHECK: :[[@LINE-1]]:{{.*}} warning: 'd' gets 8 bytes for each element
  // CHECK: :[[@LINE+1]]:{{.*}} note: the size is used here
  cudaMalloc(d, bytes);
}

void sizeVariableRightForOne(float **a, double **b, int n) {
  const size_t bytes = n * sizeof(float);
  cudaMalloc(a, bytes);
  cudaMalloc(b, bytes);
  // CHECK: :[[@LINE-1]]:{{.*}} warning: 'b' gets 4 bytes for each element, the size of 'float', but 'double' takes 8
  // CHECK: :[[@LINE-4]]:{{.*}} note: the size is computed here
}

void table(int n) {
  float **rows = (float **)malloc(n * sizeof(float));
  // CHECK: :[[@LINE-1]]:{{.*}} warning: 'rows' gets 4 bytes for each element, the size of 'float', but 'float *' takes 8
  for (int i = 0; i < n; ++i)
    cudaMalloc(&rows[i], 64 * sizeof(float));
}

void *deviceBytes(size_t bytes) {
  void *block;
  cudaMalloc(&block, bytes);
  return block;
}
Grid *throughWrapper(int n) {
  Grid *grids = (Grid *)deviceBytes(n * sizeof(grids));
  // CHECK: :[[@LINE-1]]:{{.*}} warning: 'grids' gets 8 bytes for each element
  // CHECK: note: the size is used here
  // CHECK: note: 'deviceBytes' is called here
  return grids;
}

template <class T> struct Buffer {
  T *data;
  explicit Buffer(int n) {
    cudaMalloc(&data, n * sizeof(float));
    // CHECK: :[[@LINE-1]]:{{.*}} warning: 'data' gets 4 bytes for each element, the size of 'float', but 'double' takes 8
    // CHECK: note: 'Buffer::Buffer' is called here
  }
};
void instantiations() {
  Buffer<float> right(8);
  Buffer<double> wrong(8);
}

#define NEW(type, n) (type *)deviceBytes((n) * sizeof(type *))
short *throughMacro() {
  return NEW(short, 10);
  // CHECK: :[[@LINE-1]]:{{.*}} warning: {{.*}} the size of a pointer, but 'short' takes 2
}

void hostBufferThatFeedsACopy(double *d, int n) {
  double *h = (double *)calloc(n, sizeof(int));
  // CHECK: :[[@LINE-1]]:{{.*}} warning: 'h' gets 4 bytes
  cudaMemcpy(d, h, n * sizeof(double), cudaMemcpyHostToDevice);
}

void variants(float *d, const std::vector<float> &h, size_t pitch, CUdeviceptr p) {
  cudaMemcpy2D(d, pitch, h.data(), 64, 16 * sizeof(d), 4, cudaMemcpyDefault);
  // CHECK: :[[@LINE-1]]:{{.*}} warning: 'cudaMemcpy2D' is given
  cuMemcpyHtoD(p, h.data(), h.size() * sizeof(short));
  // CHECK: :[[@LINE-1]]:{{.*}} warning: 'cuMemcpyHtoD' is given 2 bytes
}

__global__ void onTheDevice(double **out) {
  double *own = (double *)malloc(4 * sizeof(float));
  // CHECK: :[[@LINE-1]]:{{.*}} warning: 'own' gets 4 bytes
  *out = own;
}

void overflows(const float *h) {
  float *d;
  cudaMalloc(&d, 8 * sizeof(float));
  cudaMemcpy(d, h, 8 * sizeof(double), cudaMemcpyHostToDevice);
  // CHECK: :[[@LINE-1]]:{{.*}} warning: 'cudaMemcpy' is given 8 bytes for each element, the size of 'double'
}

void equalOrLarger(float **a, int **b, int n) {
  cudaMalloc(a, n * sizeof(int));
  // STRICT: :[[@LINE-1]]:{{.*}} warning: 'a' gets 4 bytes for each element, the size of 'int', but the type meant is 'float'
  cudaMalloc(b, n * sizeof(double));
  // STRICT: :[[@LINE-1]]:{{.*}} warning: 'b' gets 8 bytes
}

void countOrContents(float **d, const std::vector<float> &h, size_t bytes) {
  cudaMalloc(d, sizeof(bytes));
  // CHECK: :[[@LINE-1]]:{{.*}} warning: 'd' gets 8 bytes, the size of 'unsigned long'
  cudaMemcpy(*d, h.data(), sizeof(h), cudaMemcpyHostToDevice);
  // CHECK: :[[@LINE-1]]:{{.*}} warning: 'cudaMemcpy' is given 24 bytes
}

// Left alone.

void tableOfPointers(float ***table, float **h, int n) {
  cudaMalloc(table, n * sizeof(float *));
  cudaMemcpy(*table, h, n * sizeof(h[0]), cudaMemcpyHostToDevice);
  cudaMemcpy(*table, h, n * sizeof(void *), cudaMemcpyHostToDevice);
}

struct Holder {
  float *values;
  int n;
};
void pointerMember(Holder *d, float *values) {
  cudaMemcpy(&d->values, &values, sizeof(float *), cudaMemcpyHostToDevice);
  cudaMemcpy(d, &values, sizeof(values), cudaMemcpyHostToDevice);
}

void outParameter(float **out, int n) { cudaMalloc(out, n * sizeof(**out)); }

void arenas(void **v, char **c, int n) {
  cudaMalloc(v, n * sizeof(float *));
  cudaMalloc(c, n * sizeof(double));
  void *mixed = deviceBytes(n * (sizeof(int *) + sizeof(double)));
  cudaMemset((double *)mixed, 0, n * sizeof(double));
}

void wholeArray(float *d) {
  float h[4][8] = {};
  cudaMemcpy(d, h, sizeof(h), cudaMemcpyHostToDevice);
  cudaMemcpy(d, h[1], 2 * sizeof(h[0]), cudaMemcpyHostToDevice);
}

void views(float4 **v, float **s, std::complex<double> **z, int n) {
  cudaMalloc(v, 4 * n * sizeof(float));
  cudaMalloc(s, n * sizeof(float4));
  cudaMalloc(z, 2 * n * sizeof(double));
}

float *staysOnTheCpu(int n) {
  float *h = (float *)malloc(n * sizeof(float *));
  memset(h, 0, n * sizeof(h));
  return h;
}

// A second view of a block does not excuse a pointer's size.
void two_views(int n) {
  float *values;
  cudaMalloc(&values, n * sizeof(float *));
  // CHECK: :[[@LINE-1]]:{{.*}} warning: 'values' gets 8 bytes for each element
  cudaMemset((unsigned *)(values + n - 1), 0, sizeof(unsigned));
}
