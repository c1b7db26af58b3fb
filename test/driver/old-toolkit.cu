// Names that CUDA 12 and 13 have removed, in CUDA and in plain C++.
// REQUIRES: cuda
// RUN: %exits 1 gpu-tidy %s -- | %expect %s
// RUN: %exits 1 gpu-tidy %s -- -x c++ | %expect %s

#include <cuda_runtime.h>

#ifdef __CUDACC__
#include <thrust/functional.h>

texture<float, 2> image;
static texture <uchar4, 1, cudaReadModeNormalizedFloat> colours;
texture<short, 1, cudaReadModeNormalizedFloat> heights;
surface<void, cudaSurfaceType2D> canvas;

struct Square : thrust::unary_function<float, float> {};

__global__ void draw(float *out) {
  out[threadIdx.x] = tex2D(image, 1.f, 2.f) + tex1Dfetch(colours, 0).w + tex1D(heights, 0);
  surf2Dwrite(1.f, canvas, 0, 0);
  if (__any(__shfl_down(1, 1)))
    __syncthreads();
}

void bind(float *data, cudaArray *array) {
  image.filterMode = cudaFilterModeLinear;
  cudaBindTextureToArray(image, array);
  cudaBindTexture(0, colours, data, 64);
  cudaUnbindTexture(colours);
}
#endif

int run(cudaStream_t stream, float *device) {
  cudaDeviceProp properties;
  cudaGetDeviceProperties(&properties, 0);
  cudaMemPrefetchAsync(device, 16, 0);
  float *pinned;
  cudaMallocHost(&pinned, 4 * sizeof(float));
  cudaMemcpyAsync(pinned, device, 4 * sizeof(float), cudaMemcpyDeviceToHost, stream);
  cudaThreadSynchronize();
  const float first = pinned[0];
  cudaFree(pinned);
  // CHECK: :[[@LINE-1]]:{{.*}} warning: {{.*}} [gpu-mismatched-free]
  return first + properties.clockRate + properties.pciDomainID;
}
