// RUN: %check=gpu-wrong-device %s -- | count 0

__global__ void clear(float *a) { a[threadIdx.x] = 0; }

int main() {
  float *p;
  cudaSetDevice(0);
  cudaMalloc(&p, 128);
  cudaSetDevice(1);
  cudaDeviceEnablePeerAccess(0, 0);
  clear<<<1, 32>>>(p);
  cudaFree(p);
}
