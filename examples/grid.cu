#include <cstdio>

struct Grid {
  float cells[128];
  int rows, columns;
};

__global__ void clear(Grid *grid) { grid->cells[threadIdx.x] = 0; }

int main() {
  Grid *grid;
  cudaMallocManaged(&grid, sizeof(Grid *));
  grid->rows = 8;
  clear<<<1, 128>>>(grid);
  std::puts(cudaGetErrorString(cudaDeviceSynchronize()));
  cudaFree(grid);
}
