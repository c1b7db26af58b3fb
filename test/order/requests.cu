// A wait completes the request that it is given, and no other.
// REQUIRES: cuda
// RUN: %check=gpu-* %s -- | %expect %s

#include <mpi.h>
#include <stdlib.h>
#include <vector>

__global__ void add(const double *a, double *sum, int n) {
  int i = blockIdx.x * blockDim.x + threadIdx.x;
  if (i < n)
    sum[i] += a[i];
}

void overwritten(double *sum, int n, int up, int down) {
  static double *top, *bottom;
  cudaMalloc(&top, n * sizeof(double));
  cudaMalloc(&bottom, n * sizeof(double));
  MPI_Request request;
  MPI_Irecv(top, n, MPI_DOUBLE, up, 0, MPI_COMM_WORLD, &request);
  MPI_Irecv(bottom, n, MPI_DOUBLE, down, 0, MPI_COMM_WORLD, &request);
  MPI_Wait(&request, MPI_STATUS_IGNORE);
  add<<<(n + 255) / 256, 256>>>(bottom, sum, n);
  add<<<(n + 255) / 256, 256>>>(top, sum, n);
  // CHECK: :[[@LINE-1]]:{{.*}} warning: a kernel on the default stream reads 'top' while a message
}

void copiedFirst(double *sum, int n, int up, int down) {
  static double *top, *bottom;
  cudaMalloc(&top, n * sizeof(double));
  cudaMalloc(&bottom, n * sizeof(double));
  MPI_Request request;
  std::vector<MPI_Request> all;
  MPI_Irecv(top, n, MPI_DOUBLE, up, 0, MPI_COMM_WORLD, &request);
  all.push_back(request);
  MPI_Irecv(bottom, n, MPI_DOUBLE, down, 0, MPI_COMM_WORLD, &request);
  all.push_back(request);
  for (MPI_Request &next : all)
    MPI_Wait(&next, MPI_STATUS_IGNORE);
  add<<<(n + 255) / 256, 256>>>(top, sum, n);
}

void usedAgainInEachStep(double *sum, int n, const int *peer, int steps) {
  static double *face[6];
  MPI_Request request[6];
  for (int f = 0; f < 6; ++f)
    cudaMalloc(&face[f], n * sizeof(double));
  for (int step = 0; step < steps; ++step) {
    for (int f = 0; f < 6; ++f)
      if (peer[f] >= 0)
        MPI_Irecv(face[f], n, MPI_DOUBLE, peer[f], 0, MPI_COMM_WORLD, &request[f]);
    for (int f = 0; f < 6; ++f)
      if (peer[f] >= 0) {
        MPI_Wait(&request[f], MPI_STATUS_IGNORE);
        add<<<(n + 255) / 256, 256>>>(face[f], sum, n);
      }
    cudaDeviceSynchronize();
  }
}

void unpackedOnTheHost(double *grid, double *onDevice, int n, int peer) {
  static double *packed = (double *)malloc(n * sizeof(double));
  MPI_Request request;
  MPI_Irecv(packed, n, MPI_DOUBLE, peer, 0, MPI_COMM_WORLD, &request);
  for (int i = 0; i < n; ++i)
    grid[i * n] = packed[i];
  // CHECK: :[[@LINE-1]]:{{.*}} warning: the host reads {{.*}} while a message on request 'request'
  MPI_Wait(&request, MPI_STATUS_IGNORE);
  cudaMemcpy(onDevice, grid, n * n * sizeof(double), cudaMemcpyHostToDevice);
}

static void CUDART_CB exchange(void *buffer) {
  MPI_Request request;
  MPI_Irecv(buffer, 64, MPI_DOUBLE, 1, 0, MPI_COMM_WORLD, &request);
  MPI_Wait(&request, MPI_STATUS_IGNORE);
}

void completedInHostFunction(double *onDevice) {
  double *pinned;
  cudaStream_t s;
  cudaStreamCreate(&s);
  cudaMallocHost(&pinned, 64 * sizeof(double));
  cudaLaunchHostFunc(s, exchange, pinned);
  cudaMemcpyAsync(onDevice, pinned, 64 * sizeof(double), cudaMemcpyHostToDevice, s);
  cudaStreamSynchronize(s);
  cudaFreeHost(pinned);
}
