#include <torch/extension.h>

#ifndef WITH_CUDA
#error "setup.py defines WITH_CUDA"
#endif

void scale_cuda(const at::Tensor &in, at::Tensor &out, float factor);

at::Tensor scale(const at::Tensor &in, float factor) {
  TORCH_CHECK(in.is_cuda() && in.is_contiguous());
#ifdef KEEP_DEVICE
  at::Tensor out = torch::empty({in.numel()}, in.options());
#else
  at::Tensor out = torch::empty({in.numel()});
#endif
  scale_cuda(in, out, factor);
  return out;
}

PYBIND11_MODULE(TORCH_EXTENSION_NAME, m) { m.def("scale", &scale); }
