// REQUIRES: cuda
// A fix is offered only where all that it relies on is known. Each function has one finding.

// What is fixed compiles, and draws no finding.
// RUN: sed '/^\/\/ No fix/,$d' %s > %t.cu && %exits 1 gpu-tidy --fix %t.cu -- 2>&1 | grep '9 findings in 1 file, 9 fixed'
// RUN: %exits 0 gpu-tidy --strict %t.cu -- && %nvcc --extended-lambda -c %t.cu -o %t.o

// RUN: sed '/^\/\/ Fixed/,/^\/\/ No fix/d' %s > %t.cu && %exits 1 gpu-tidy --fix %t.cu -- 2>&1 | grep '16 findings in 1 file, 0 fixed'

#include <cstdlib>

struct Grid { int rows[130]; };
struct Owner { ~Owner(); };
typedef double real;
enum Colour { Red };
template <class F> __global__ void each(F f) { f(threadIdx.x); }
__global__ void fill(float *x) { x[threadIdx.x] = 1; }

// Fixed.

void download() {
  float h[32], *d;
  cudaMalloc(&d, sizeof h);
  fill<<<1, 32>>>(d);
  cudaMemcpy(h, d, sizeof h, cudaMemcpyHostToDevice);
  cudaFree(d);
}
void oneEnd() {
  float h[32] = {}, *d;
  cudaMalloc(&d, sizeof h);
  cudaMemcpy(d, h, sizeof h, cudaMemcpyDeviceToDevice);
  cudaFree(d);
}
void oneStruct() {
  Grid *g;
  cudaMallocManaged(&g, sizeof(g));
  g->rows[100] = 1;
  cudaFree(g);
}
void copyOfStruct(Grid *d) {
  Grid h = {};
  cudaMemcpy(d, &h, sizeof(Grid *), cudaMemcpyHostToDevice);
}
void copyByPointer(const Grid *h) {
  Grid *d;
  cudaMalloc(&d, sizeof(Grid));
  cudaMemcpy(d, h, sizeof(d), cudaMemcpyHostToDevice);
  cudaFree(d);
}
void copyOfMany(float *d, const float *h, int n) { cudaMemcpy(d, h, n * sizeof(h), cudaMemcpyHostToDevice); }
void otherType(long *d, int n) { cudaMemset(d, 0, n * sizeof(int)); }
void pinned() {
  float *p;
  cudaMallocHost(&p, 4);
  delete[] p;
}
void release() {
  float *d;
  cudaMalloc(&d, 4);
  std::free(d);
}

// No fix.

void sideOfParameter(float *host) {
  float *d;
  cudaMalloc(&d, 64);
  cudaMemcpy(d, host, 64, cudaMemcpyDeviceToHost);
  cudaFree(d);
}
void swappedArguments() {
  float h[32], *d;
  cudaMalloc(&d, sizeof h);
  for (float &x : h)
    x = 1;
  cudaMemcpy(h, d, sizeof h, cudaMemcpyHostToDevice);
  cudaFree(d);
}
void eitherCopy(float *a, float *b) {
  cudaMemcpy(a, b, 64, cudaMemcpyHostToDevice);
  cudaMemcpy(b, a, 64, cudaMemcpyHostToDevice);
}
void upload(void *to, const void *from) { cudaMemcpy(to, from, 4, cudaMemcpyHostToDevice); }
void callerOfUpload() {
  float h[1], *d;
  cudaMalloc(&d, 4);
  upload(h, d);
  cudaFree(d);
}
void countIsMissing() {
  float *d;
  cudaMalloc(&d, sizeof(d));
  fill<<<1, 32>>>(d);
  cudaFree(d);
}
void countOfCopyIsMissing(float *d, float *h) { cudaMemcpy(d, h, sizeof(d), cudaMemcpyHostToDevice); }
void typeDependsOnBuild(real *d, int n) { cudaMemset(d, 0, n * sizeof(float)); }
void enumeration(Colour *d, int n) { cudaMemset(d, 0, n * sizeof(short)); }
void endsDiffer(long *d, int *h, int n) { cudaMemcpy(d, h, n * sizeof(short), cudaMemcpyHostToDevice); }
void *words(int n) {
  void *p;
  cudaMalloc(&p, n * sizeof(int));
  return p;
}
long *callerOfWords(int n) { return (long *)words(n); }
void drop(void *p) { free(p); }
void callerOfDrop() {
  float *d;
  cudaMalloc(&d, 4);
  drop(d);
}
void destructor() {
  Owner *o;
  cudaMallocManaged(&o, sizeof(Owner));
  delete o;
}
void pointerToConst() {
  float *d;
  cudaMalloc(&d, 4);
  const float *c = d;
  delete c;
}
#define project_free free
void macro() {
  float *d;
  cudaMalloc(&d, 4);
  project_free(d);
}
void middle() {
  float *d;
  cudaMalloc(&d, 8);
  free(d + 1);
}
void changedAfterCapture(float *d) {
  float factor = 1;
  auto scale = [&] __host__ __device__(int i) { d[i] *= factor; };
  factor = 2;
  each<<<1, 32>>>(scale);
}
