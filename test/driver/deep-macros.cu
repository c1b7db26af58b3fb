// Macros that emulate recursion pass each token on hundreds of times. Errors
// and findings are then shown where they are written, with no trace.
// RUN: %exits 2 gpu-tidy --verbose %s -- 2>&1 | FileCheck %s --implicit-check-not="expanded from"

#define SCAN0(...) __VA_ARGS__
#define SCAN1(...) SCAN0(SCAN0(SCAN0(SCAN0(__VA_ARGS__))))
#define SCAN2(...) SCAN1(SCAN1(SCAN1(SCAN1(__VA_ARGS__))))
#define SCAN3(...) SCAN2(SCAN2(SCAN2(SCAN2(__VA_ARGS__))))
#define SCAN(...) SCAN3(SCAN3(SCAN3(SCAN3(__VA_ARGS__))))

void twice() {
  float *p;
  cudaMalloc(&p, 64);
  cudaFree(p);
  // CHECK-DAG: deep-macros.cu:[[@LINE+1]]:{{.*}}[gpu-use-after-free]
  SCAN(cudaFree(p);)
}

void broken() {
  // CHECK-DAG: deep-macros.cu:[[@LINE+1]]:{{.*}}undeclared identifier 'missing'
  SCAN(cudaFree(missing);)
}
