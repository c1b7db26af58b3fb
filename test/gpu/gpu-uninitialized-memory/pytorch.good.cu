#include <ATen/ATen.h>
#include <c10/cuda/CUDAStream.h>

#include "../common.h"

__global__ void count(float *bins) { atomicAdd(&bins[threadIdx.x % 8], 1); }

int main() {
  const auto onGpu = at::device(at::kCUDA).dtype(at::kFloat);
  // The next tensor gets this one's memory.
  at::ones({8}, onGpu);
  const at::Tensor bins = at::zeros({8}, onGpu);
  count<<<1, 256, 0, c10::cuda::getCurrentCUDAStream()>>>(
      bins.data_ptr<float>());
  return verdict(bins.sum().item<float>() == 256);
}
