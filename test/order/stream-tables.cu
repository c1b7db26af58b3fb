// The entries of a table that another function fills are known by their kind.
// REQUIRES: cuda
// RUN: %check=gpu-* %s -- | %expect %s

#include <cstdlib>
#include <mpi.h>
#include <vector>

__global__ void fill(float *a, int n) {
  int i = blockIdx.x * blockDim.x + threadIdx.x;
  if (i < n)
    a[i] = i;
}

__global__ void gather(const float *a, const int *at, float *out) { out[threadIdx.x] = a[at[threadIdx.x]]; }
__global__ void scatter(float *a, const int *at) { a[at[threadIdx.x]] = 1; }

struct Pool {
  std::vector<cudaStream_t> streams;
  explicit Pool(int count) : streams(count) {
    for (cudaStream_t &next : streams)
      cudaStreamCreate(&next);
  }
  void races(float *a, const int *at, float *out, int n), waits(float *a, const int *at, float *out, int n);
  void fillsHalo(float *a, const int *at, int n);
};

void Pool::races(float *a, const int *at, float *out, int n) {
  fill<<<(n + 63) / 64, 64, 0, streams[0]>>>(a, n);
  // CHECK: :[[@LINE+1]]:{{.*}} warning: a kernel on stream 'streams(1)' reads 'a' while a kernel on stream 'streams(0)' {{.*}} [gpu-missing-sync]
  gather<<<1, 64, 0, streams[1]>>>(a, at, out);
}

void Pool::waits(float *a, const int *at, float *out, int n) {
  fill<<<(n + 63) / 64, 64, 0, streams[0]>>>(a, n);
  for (cudaStream_t next : streams)
    cudaStreamSynchronize(next);
  gather<<<1, 64, 0, streams[1]>>>(a, at, out);
}

void Pool::fillsHalo(float *a, const int *at, int n) {
  fill<<<(n + 63) / 64, 64, 0, streams[0]>>>(a, n);
  scatter<<<1, 64, 0, streams[1]>>>(a, at);
}

static cudaStream_t withDefault[2];

void createSecond() {
  withDefault[0] = 0;
  cudaStreamCreate(&withDefault[1]);
}

void afterDefault(float *a, const int *at, float *out, int n) {
  fill<<<(n + 63) / 64, 64, 0, withDefault[0]>>>(a, n);
  gather<<<1, 64, 0, withDefault[1]>>>(a, at, out);
}

void besideCaller(float *a, const int *at, float *out, int n, cudaStream_t given) {
  cudaStream_t own;
  cudaStreamCreateWithFlags(&own, cudaStreamNonBlocking);
  fill<<<(n + 63) / 64, 64, 0, own>>>(a, n);
  // CHECK: :[[@LINE+1]]:{{.*}} warning: a kernel on stream 'given' reads 'a' {{.*}} [gpu-missing-sync]
  gather<<<1, 64, 0, given>>>(a, at, out);
}

struct Halo {
  float *host[6], *device[6];
  cudaStream_t streams[6];
  void init(), send();
};

void Halo::init() {
  for (int side = 0; side < 6; ++side) {
    cudaMallocHost(&host[side], 256);
    cudaMalloc(&device[side], 256);
    cudaStreamCreate(&streams[side]);
  }
}

void Halo::send() {
  for (int side = 0; side < 6; ++side)
    cudaMemcpyAsync(host[side], device[side], 256, cudaMemcpyDeviceToHost, streams[side]);
  for (int side = 0; side < 6; ++side)
    // CHECK: :[[@LINE+1]]:{{.*}} warning: an MPI call reads {{.*}} [gpu-missing-sync]
    MPI_Send(host[side], 64, MPI_FLOAT, side, 0, MPI_COMM_WORLD);
}

struct Mixed {
  float **both;
  void onHost(), onDevice(), pull();
};

static void giveFirst(float **table) { table[0] = (float *)malloc(256); }
void Mixed::onHost() { giveFirst(both); }
void Mixed::onDevice() { cudaMalloc(&both[1], 256); }
void Mixed::pull() { cudaMemcpy(both[0], both[1], 256, cudaMemcpyDeviceToHost); }
