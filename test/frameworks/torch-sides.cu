// The side of a tensor.
// REQUIRES: cublas, torch
// RUN: %check=gpu-* %s -- -isystem %torch | %expect %s
// RUN: %check=gpu-* %s -- -isystem %old-torch | %expect %s

#include <ATen/cuda/CUDAContext.h>
#include <c10/cuda/CUDAGuard.h>
#include <torch/types.h>

#define CHECK_INPUT(x) TORCH_CHECK(x.is_cuda() && x.is_contiguous(), #x)
#define STREAM at::cuda::getCurrentCUDAStream()

__global__ void scale(float *out, const float *by, int64_t n) {
  if (const int64_t i = blockIdx.x * 256 + threadIdx.x; i < n)
    out[i] *= by[i];
}
static void run(torch::Tensor out, const torch::Tensor &by) {
  scale<<<(out.numel() + 255) / 256, 256, 0, STREAM>>>(out.data_ptr<float>(), by.data_ptr<float>(), out.numel());
}

void noOptions(torch::Tensor x) {
  auto ones = torch::ones({x.numel()});
  scale<<<1, 256, 0, STREAM>>>(x.data_ptr<float>(), ones.data_ptr<float>(), x.numel());
  // CHECK: :[[@LINE-1]]:{{.*}} warning: 'ones.data_ptr<float>()' points to host heap memory, which kernel 'scale' cannot reach on the device
}
void onlyType(torch::Tensor x) {
  auto out = torch::zeros(x.sizes(), x.dtype());
  scale<<<1, 256, 0, STREAM>>>(out.data_ptr<float>(), x.data_ptr<float>(), x.numel());
  // CHECK: :[[@LINE-1]]:{{.*}} warning: 'out.data_ptr<float>()' points to host heap memory, which kernel 'scale' cannot reach on the device
}
void resultDropped(torch::Tensor x) {
  auto by = torch::rand({x.numel()}, torch::TensorOptions().dtype(torch::kFloat32));
  by.to(x.device());
  scale<<<1, 256, 0, STREAM>>>(x.data_ptr<float>(), by.data_ptr<float>(), x.numel());
  // CHECK: :[[@LINE-1]]:{{.*}} warning: 'by.data_ptr<float>()' points to host heap memory, which kernel 'scale' cannot reach on the device
}
void checkedOnHost(torch::Tensor x, torch::Tensor by) {
  TORCH_CHECK(by.device().type() == torch::kCPU);
  scale<<<1, 256, 0, STREAM>>>(x.data_ptr<float>(), by.data_ptr<float>(), x.numel());
  // CHECK: :[[@LINE-1]]:{{.*}} warning: 'by.data_ptr<float>()' points to host memory, which kernel 'scale' cannot reach on the device
}

void waysToTheGpu(torch::Tensor x) {
  CHECK_INPUT(x);
  const int64_t n = x.numel();
  run(x, torch::ones({n}, x.options()));
  run(x, torch::ones({n}, torch::kCUDA));
  run(x, torch::ones({n}, torch::device(torch::kCUDA).dtype(torch::kFloat)));
  run(x, torch::ones({n}, at::TensorOptions().dtype(at::kFloat).device(at::kCUDA, x.get_device())));
  run(x, torch::ones({n}, torch::TensorOptions().device("cuda")));
  run(x, torch::ones({n}, at::device(x.device())));
  run(x, at::ones({n}, at::kFloat, {}, x.device(), {}));
  run(x, torch::ones({n}).cuda());
  run(x, torch::ones({n}).to(torch::kCUDA));
  run(x, torch::ones({n}).to(x));
  run(x, torch::ones({n}).type_as(x));
  run(x, torch::ones({n}).pin_memory());
  run(x, torch::ones({n}, torch::TensorOptions().pinned_memory(true)));
  run(x, x.new_ones({n}));
  run(x, torch::ones_like(x));
  run(x, (x * 2).sqrt().view({-1}));
  auto late = torch::ones({n});
  if (!late.is_cuda())
    late = late.to(x.device());
  run(x, late);
}

float firstElement(torch::Tensor x) {
  CHECK_INPUT(x);
  return x.data_ptr<float>()[0];
  // CHECK: :[[@LINE-1]]:{{.*}} warning: host code reads 'x.data_ptr<float>()', which is in device memory; copy it to the host first
}
int64_t total(torch::Tensor x) {
  auto counts = torch::zeros({8}, torch::dtype(torch::kLong).device(torch::kCUDA));
  auto each = counts.accessor<int64_t, 1>();
  int64_t sum = 0;
  for (int i = 0; i < 8; ++i)
    sum += each[i];
    // CHECK: :[[@LINE-1]]:{{.*}} warning: host code reads 'each', which is in device memory; copy it to the host first
  return sum;
}
float sameDevice(torch::Tensor x, torch::Tensor y) {
  TORCH_CHECK(x.type().is_cuda() && y.device() == x.device());
  return *y.data_ptr<float>();
  // CHECK: :[[@LINE-1]]:{{.*}} warning: host code reads 'y.data_ptr<float>()', which is in device memory; copy it to the host first
}
float copiedFirst(torch::Tensor x) {
  CHECK_INPUT(x);
  const auto here = x.cpu();
  return here.data_ptr<float>()[0] + x[0].item<float>() + *x.to(at::kCPU).data_ptr<float>();
}
torch::Tensor eitherSide(torch::Tensor x) {
  auto out = torch::zeros_like(x);
  if (x.is_cuda())
    run(out, x);
  else
    for (int64_t i = 0; i < x.numel(); ++i)
      out.data_ptr<float>()[i] *= x.data_ptr<float>()[i];
  return out;
}
torch::Tensor unchecked(torch::Tensor x) {
  auto out = torch::zeros_like(x);
  out.data_ptr<float>()[0] = x.data_ptr<float>()[0];
  return out;
}

float checkedIfTheOtherIs(torch::Tensor x, torch::Tensor y) {
  if (x.is_cuda())
    TORCH_CHECK(y.is_cuda());
  return x.is_cuda() ? y.data_ptr<float>()[0] : 0;
  // CHECK: :[[@LINE-1]]:{{.*}} warning: {{.*}}[gpu-device-memory-on-host]
}
