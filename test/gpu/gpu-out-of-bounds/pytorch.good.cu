#include <ATen/ATen.h>
#include <c10/cuda/CUDAStream.h>

#include "../common.h"

__global__ void clear(float *out, int n) {
  const int i = blockIdx.x * blockDim.x + threadIdx.x;
  if (i < n)
    out[i] = 0;
}

int main() {
  const int n = 1100;
  const auto onGpu = at::device(at::kCUDA).dtype(at::kFloat);
  // PyTorch cuts both from one block, so the second follows the first.
  const at::Tensor out = at::empty({n}, onGpu);
  const at::Tensor weights = at::ones({n}, onGpu);
  clear<<<(n + 511) / 512, 512, 0, c10::cuda::getCurrentCUDAStream()>>>(
      out.data_ptr<float>(), n);
  return verdict(weights.sum().item<float>() == n);
}
