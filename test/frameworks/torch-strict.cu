// What a Python caller might pass is unknown.
// REQUIRES: cublas, torch
// RUN: %check=gpu-* --strict %s -- -isystem %torch | %expect %s
// RUN: %check=gpu-* %s -- -isystem %old-torch | count 0

#include <ATen/cuda/CUDAContext.h>
#include <c10/cuda/CUDAGuard.h>
#include <torch/types.h>

#define CHECK_INPUT(x) TORCH_CHECK(x.is_cuda() && x.is_contiguous(), #x)

template <int> __global__ void fill(float *out, int64_t n) {
  if (const int64_t i = blockIdx.x * int64_t{256} + threadIdx.x; i < n)
    out[i] = 1;
}
void anyDevice(torch::Tensor x) {
  const at::cuda::CUDAGuard guard(x.device());
  x = x.contiguous();
  fill<0><<<8, 256>>>(x.data_ptr<float>(), x.numel());
}
void unchecked(torch::Tensor x) {
  TORCH_CHECK(x.is_contiguous());
  const at::cuda::CUDAGuard guard(x.device());
  fill<1><<<8, 256>>>(x.data_ptr<float>(), x.numel());
  // CHECK: :[[@LINE-1]]:{{.*}} warning: nothing checks that 'x' is on the GPU, where kernel 'fill' uses it
}
void withGaps(torch::Tensor x) {
  TORCH_CHECK(x.is_cuda());
  const at::cuda::CUDAGuard guard(x.device());
  fill<2><<<8, 256>>>(x.data_ptr<float>(), x.numel());
  // CHECK: :[[@LINE-1]]:{{.*}} warning: nothing checks that 'x' is contiguous, as kernel 'fill' takes it to be
}
void noGuard(torch::Tensor x) {
  CHECK_INPUT(x);
  fill<3><<<8, 256>>>(x.data_ptr<float>(), x.numel());
  // CHECK: :[[@LINE-1]]:{{.*}} warning: kernel 'fill' uses 'x', which may not be on the current device; add a device guard
}
void defaultStream(torch::Tensor x) {
  const at::cuda::CUDAGuard guard(x.device());
  auto out = torch::zeros({4}, torch::kCUDA);
  fill<4><<<8, 256>>>(out.data_ptr<float>(), 4);
  // CHECK: :[[@LINE-1]]:{{.*}} warning: a kernel on the default stream uses 'out', which a library call on the current stream may still use; put it on the current stream
}
__global__ void clear(float *out, int n) { out[n - 1] = 0; }
void narrowed(torch::Tensor x) {
  CHECK_INPUT(x);
  const at::cuda::CUDAGuard guard(x.device());
  clear<<<1, 1>>>(x.data_ptr<float>(), x.numel());
  // CHECK: :[[@LINE-1]]:{{.*}} warning: this index of 'out' is narrowed to 32 bits, which hold at most 2,147,483,647; compute it in 64 bits
}
