// A GPU-aware MPI takes device memory, but knows nothing of streams.
// REQUIRES: cuda
// RUN: %check=gpu-* %s -- | %expect %s
// RUN: %if mpi %{ %check=gpu-* %s -- -isystem %mpi | %expect %s %}

#include <mpi.h>

__global__ void fill(float *a) { a[threadIdx.x] = threadIdx.x; }
__global__ void add(const float *a, float *b) { b[threadIdx.x] += a[threadIdx.x]; }
static cudaStream_t newStream(unsigned flags = cudaStreamDefault) {
  cudaStream_t s;
  cudaStreamCreateWithFlags(&s, flags);
  return s;
}

void sentTooEarly() {
  static float *edge;
  cudaMalloc(&edge, 256);
  fill<<<1, 64>>>(edge);
  MPI_Send(edge, 64, MPI_FLOAT, 1, 0, MPI_COMM_WORLD);
  // CHECK: :[[@LINE-1]]:{{.*}} warning: an MPI call reads 'edge' while a kernel on the default stream
}

void usedTooEarly(float *sum) {
  static float *ghost;
  cudaMalloc(&ghost, 256);
  MPI_Request request;
  MPI_Irecv(ghost, 64, MPI_FLOAT, 1, 0, MPI_COMM_WORLD, &request);
  cudaDeviceSynchronize();
  add<<<1, 64>>>(ghost, sum);
  // CHECK: :[[@LINE-1]]:{{.*}} warning: a kernel on the default stream reads 'ghost' while a message on request 'request' may still write it
  MPI_Wait(&request, MPI_STATUS_IGNORE);
}

void wrongDatatype() {
  static float *edge;
  cudaMalloc(&edge, 64 * sizeof(float));
  MPI_Send(edge, 64, MPI_DOUBLE, 1, 0, MPI_COMM_WORLD);
  // CHECK: :[[@LINE-1]]:{{.*}} warning: {{.*}} [gpu-out-of-bounds]
}

void right(float *sum) {
  static float *both;
  cudaMalloc(&both, 512);
  fill<<<1, 64>>>(both);
  MPI_Recv(both + 64, 64, MPI_FLOAT, 1, 0, MPI_COMM_WORLD, MPI_STATUS_IGNORE);
  add<<<1, 64>>>(both + 64, sum);
  cudaStreamSynchronize(0);
  MPI_Send(both, 64, MPI_FLOAT, 1, 0, MPI_COMM_WORLD);
}
