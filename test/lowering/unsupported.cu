// What is not followed is unknown and counted, and the run goes on.
// RUN: %exits 1 gpu-tidy --cuda-path=builtin --coverage --verbose %s -- 2>&1 | FileCheck %s
// RUN: gpu-tidy --cuda-path=builtin --exit-zero --dump=program %s -- | grep -F "unsupported['"
// RUN: gpu-tidy --cuda-path=builtin --exit-zero --format=sarif %s -- | grep -A1 '"unsupported"' | grep ': 1'
struct Sizes { int rows; };

void run(const Sizes &sizes, int Sizes::*which) {
  float *a;
  cudaMalloc(&a, sizes.*which * sizeof(float));
  // CHECK-DAG: :[[@LINE-1]]:{{[0-9]+}}: unsupported:
  cudaFree(a);
  cudaFree(a);
  // CHECK-DAG: :[[@LINE-1]]:3: warning: {{.*}} [gpu-use-after-free]
}
// CHECK-DAG: Unsupported constructs, whose values are unknown:
