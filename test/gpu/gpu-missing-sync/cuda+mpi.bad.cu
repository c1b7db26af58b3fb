#include "../common.h"
#include <mpi.h>

__global__ void fillLate(float *x) {
  dawdle();
  x[threadIdx.x] = 1;
}

int main(int argc, char **argv) {
  MPI_Init(&argc, &argv);
  float *d, *edge, ghost[64];
  CHECK(cudaMalloc(&d, sizeof ghost));
  CHECK(cudaMallocHost(&edge, sizeof ghost));
  edge[63] = 0;
  fillLate<<<1, 64>>>(d);
  CHECK(cudaMemcpyAsync(edge, d, sizeof ghost, cudaMemcpyDeviceToHost));
  MPI_Sendrecv(edge, 64, MPI_FLOAT, 0, 0, ghost, 64, MPI_FLOAT, 0, 0, MPI_COMM_SELF, MPI_STATUS_IGNORE);
  CHECK(cudaFree(d));
  CHECK(cudaFreeHost(edge));
  MPI_Finalize();
  return verdict(ghost[63] == 1);
}
