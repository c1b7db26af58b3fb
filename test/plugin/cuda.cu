// REQUIRES: cuda, !asan
// DEFINE: %{tidy} = clang-tidy --quiet --load %plugin --checks=-*,gpu-* %s -- -nocudainc -nocudalib -isystem %cuda \
// DEFINE:   -idirafter %headers/fallback -include %headers/gpu-tidy/cuda-prelude.h -Xclang -target-sdk-version=12.0
// RUN: %{tidy} --cuda-host-only | %expect %s
// RUN: %{tidy} --cuda-device-only | %expect %s

__global__ void fill(float *out, int n) {
  float work[n];
  // CHECK: :[[@LINE-1]]:{{.*}} warning: {{.*}} [gpu-device-vla]
  out[threadIdx.x] = sizeof work;
}

int main() {
  float local[32];
  fill<<<1, 32>>>(local, 4);
  // CHECK: :[[@LINE-1]]:{{.*}} warning: {{.*}} [gpu-host-memory-on-device]
  return cudaDeviceSynchronize();
}
