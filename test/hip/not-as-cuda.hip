// Right in HIP, though it looks wrong by CUDA's rules or with no target.
// RUN: %check=gpu-* %s -- | count 0

#include <hip/hip_runtime.h>
#include <mpi.h>

__global__ void forOneTarget(float *d) {
#if __gfx90a__
  d[threadIdx.x] = 1;
#endif
}
__global__ void reads(const float *d, float *out) { out[threadIdx.x] = d[threadIdx.x]; }

void writtenOnItsTarget(float *out) {
  float *d;
  hipMalloc(&d, 64 * sizeof(float));
  forOneTarget<<<1, 64>>>(d);
  reads<<<1, 64>>>(d, out);
  hipFree(d);
}

void copyIsDone() {
  float h[64] = {}, *d;
  hipMalloc(&d, sizeof(h));
  hipMemcpy(d, h, sizeof(h), hipMemcpyHostToDevice);
  MPI_Send(d, 64, MPI_FLOAT, 1, 0, MPI_COMM_WORLD);
  hipFree(d);
}

void vectorsOfFloats(int n) {
  float4 *d;
  hipMalloc(&d, n * sizeof(float));
  hipFree(d);
}
