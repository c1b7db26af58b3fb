// A lambda of a device function is device code, even if nothing launches it.
// RUN: %check=gpu-* %s -- | %expect %s

__device__ int width;
__global__ void widen() { ++width; }

__device__ inline int clamped(int x) {
  auto clamp = [&](int i) { return min(i, width); };
  return sizeof(int) == 1 ? clamp(x) : x;
}

int onHost(int x) {
  auto clamp = [&](int i) { return i < width ? i : 0; };
  // CHECK: :[[@LINE-1]]:{{.*}} [gpu-device-memory-on-host]
  cudaDeviceSynchronize();
  return clamp(x);
}
