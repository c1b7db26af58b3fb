#include <ATen/ATen.h>
#include <ATen/cuda/CUDAContext.h>

__global__ void times(const float *in, float *out, float factor, int64_t n) {
  int64_t i = blockIdx.x * int64_t(blockDim.x) + threadIdx.x;
  if (i < n)
    out[i] = in[i] * factor;
}

void scale_cuda(const at::Tensor &in, at::Tensor &out, float factor) {
  const int64_t n = in.numel();
  times<<<(n + 255) / 256, 256, 0, at::cuda::getCurrentCUDAStream()>>>(
      in.data_ptr<float>(), out.data_ptr<float>(), factor, n);
}
