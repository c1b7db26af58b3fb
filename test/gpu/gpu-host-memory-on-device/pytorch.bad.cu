#include <ATen/ATen.h>
#include <c10/cuda/CUDAStream.h>

#include "../common.h"

__global__ void number(float *out) { out[threadIdx.x] = threadIdx.x; }

int main() {
  const at::Tensor out = at::zeros({32});
  number<<<1, 32, 0, c10::cuda::getCurrentCUDAStream()>>>(
      out.data_ptr<float>());
  CHECK(cudaDeviceSynchronize());
  return verdict(out.max().item<float>() == 31);
}
