#include "../common.h"

struct Grid {
  float cells[64];
};

__global__ void fill(Grid *grid) { grid->cells[threadIdx.x] = 1; }

int main() {
  Grid *grid;
  CHECK(cudaMalloc(&grid, sizeof(Grid)));
  fill<<<1, 64>>>(grid);
  Grid h;
  CHECK(cudaDeviceSynchronize());
  CHECK(cudaMemcpy(&h, grid, sizeof h, cudaMemcpyDeviceToHost));
  CHECK(cudaFree(grid));
  return verdict(h.cells[63] == 1);
}
