// A library call is work on its handle's stream.
// REQUIRES: cublas
// RUN: %check=gpu-* %s -- | %expect %s

#include <cub/device/device_reduce.cuh>
#include <cublas_v2.h>
#include <cufft.h>
#include <curand.h>
#include <cusolverDn.h>
#include <cusparse.h>
#include <thrust/execution_policy.h>
#include <thrust/fill.h>

__global__ void fill(float *a) { a[threadIdx.x] = threadIdx.x; }
__global__ void add(const float *a, float *b) { b[threadIdx.x] += a[threadIdx.x]; }
static cudaStream_t newStream(unsigned flags = cudaStreamDefault) {
  cudaStream_t s;
  cudaStreamCreateWithFlags(&s, flags);
  return s;
}
static cublasHandle_t newHandle() {
  cublasHandle_t blas;
  cublasCreate(&blas);
  return blas;
}
const float one = 1;

void streamNotSet(float *x) {
  cudaStream_t own = newStream(cudaStreamNonBlocking);
  fill<<<1, 64, 0, own>>>(x);
  cublasSscal(newHandle(), 64, &one, x, 1);
  // CHECK: :[[@LINE-1]]:{{.*}} warning: a library call on the default stream writes 'x' while a kernel on stream 'own'
}

void wrongMode(float *x) {
  cublasHandle_t blas = newHandle();
  float two = 2;
  cublasSetPointerMode(blas, CUBLAS_POINTER_MODE_DEVICE);
  cublasSscal(blas, 64, &two, x, 1);
  // CHECK: :[[@LINE-1]]:{{.*}} warning: '&two' points to host stack memory, which 'cublasSscal' cannot reach on the device
}

void resultOnTheDevice(const float *x) {
  static float *norm;
  cudaMalloc(&norm, 4);
  cublasSnrm2(newHandle(), 64, x, 1, norm);
  // CHECK: :[[@LINE-1]]:{{.*}} warning: 'cublasSnrm2' runs on the host and uses 'norm', which is in device memory
}

void strided(cublasHandle_t blas, int n) {
  static float *x;
  cudaMalloc(&x, n * sizeof(float));
  cublasSscal(blas, n, &one, x, 2);
  // CHECK: :[[@LINE-1]]:{{.*}} warning: {{.*}} [gpu-out-of-bounds]
}

void leadingDimension(cublasHandle_t blas, const float *b, float *c) {
  static float *a;
  cudaMalloc(&a, 8 * 32 * sizeof(float));
  cublasSgemm(blas, CUBLAS_OP_T, CUBLAS_OP_N, 8, 4, 32, &one, a, 32, b, 32, &one, c, 8);
  cublasSgemm(blas, CUBLAS_OP_N, CUBLAS_OP_N, 8, 4, 32, &one, a, 32, b, 32, &one, c, 8);
  // CHECK: :[[@LINE-1]]:{{.*}} warning: {{.*}} [gpu-out-of-bounds]
}

void statusOnTheHost(cusolverDnHandle_t solver, float *a, float *work, int n) {
  int info;
  cusolverDnSpotrf(solver, CUBLAS_FILL_MODE_LOWER, n, a, n, work, n, &info);
  // CHECK: :[[@LINE-1]]:{{.*}} warning: '&info' points to host stack memory
}

void numbers(curandRngType_t kind) {
  float values[64];
  curandGenerator_t onHost, onDevice;
  curandCreateGeneratorHost(&onHost, kind);
  curandGenerateUniform(onHost, values, 64);
  curandCreateGenerator(&onDevice, kind);
  curandGenerateUniform(onDevice, values, 64);
  // CHECK: :[[@LINE-1]]:{{.*}} warning: 'values' points to host stack memory
}

void transform(cufftComplex *data, float *b) {
  cufftHandle plan;
  cufftPlan1d(&plan, 32, CUFFT_C2C, 1);
  cudaStream_t first = newStream(), second = newStream();
  cufftSetStream(plan, first);
  cufftExecC2C(plan, data, data, CUFFT_FORWARD);
  add<<<1, 64, 0, second>>>((float *)data, b);
  // CHECK: :[[@LINE-1]]:{{.*}} warning: a kernel on stream 'second' reads 'data' while a library call on stream 'first'
}

void sparse(cusparseSpMatDescr_t matrix, cusparseDnVecDescr_t x, float *result, float *b) {
  cusparseHandle_t handle;
  cusparseDnVecDescr_t y;
  cusparseCreate(&handle);
  cusparseCreateDnVec(&y, 64, result, CUDA_R_32F);
  cusparseSpMV(handle, CUSPARSE_OPERATION_NON_TRANSPOSE, &one, matrix, x, &one, y, CUDA_R_32F, CUSPARSE_SPMV_ALG_DEFAULT, nullptr);
  cudaStream_t own = newStream(cudaStreamNonBlocking);
  add<<<1, 64, 0, own>>>(result, b);
  // CHECK: :[[@LINE-1]]:{{.*}} warning: a kernel on stream 'own' reads 'result' while a library call
}

void reduce(float *x, float *sum, void *scratch, size_t bytes) {
  cudaStream_t first = newStream(), second = newStream();
  fill<<<1, 64, 0, first>>>(x);
  cub::DeviceReduce::Sum(nullptr, bytes, x, sum, 64, second);
  cub::DeviceReduce::Sum(scratch, bytes, x, sum, 64, second);
  // CHECK: :[[@LINE-1]]:{{.*}} warning: a library call on stream 'second' reads 'x'
}

void noSync(float *x, float *b) {
  cudaStream_t first = newStream(), second = newStream();
  thrust::fill(thrust::cuda::par.on(first), x, x + 64, 1.f);
  add<<<1, 64, 0, second>>>(x, b);
  cudaStreamSynchronize(second);
  thrust::fill(thrust::cuda::par_nosync.on(first), x, x + 64, 1.f);
  add<<<1, 64, 0, second>>>(x, b);
  // CHECK: :[[@LINE-1]]:{{.*}} warning: a kernel on stream 'second' reads 'x' while a kernel on stream
}

// Left alone.

float resultWaits(const float *x) {
  static float *m;
  cudaMallocManaged(&m, 256);
  cublasHandle_t blas = newHandle();
  cublasScopy(blas, 64, x, 1, m, 1);
  float norm;
  cublasSnrm2(blas, 64, m, 1, &norm);
  return m[0] / norm;
}

void twoHalves(const float *a, const float *b, float *c) {
  cublasHandle_t blas = newHandle();
  cudaStream_t top = newStream(), bottom = newStream();
  cublasSetStream(blas, top);
  cublasSgemm(blas, CUBLAS_OP_N, CUBLAS_OP_N, 32, 64, 64, &one, a, 64, b, 64, &one, c, 64);
  cublasSetStream(blas, bottom);
  cublasSgemm(blas, CUBLAS_OP_N, CUBLAS_OP_N, 32, 64, 64, &one, a + 32, 64, b, 64, &one, c + 32, 64);
}

void modeOutOfSight(cublasHandle_t blas, float *x) {
  static float *alpha;
  cudaMalloc(&alpha, 4);
  cublasSscal(blas, 64, alpha, x, 1);
  cublasSscal(blas, 64, &one, x, 1);
}
