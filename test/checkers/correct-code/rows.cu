// REQUIRES: cuda
// RUN: %check='gpu-*' %s -- | %expect %s

// nvcc accepts pointers to rows of run-time length in host code.

#include <cstdlib>

void allocated(int n, int m) {
  float(*grid)[m] = (float(*)[m])malloc(sizeof(float[n][m]));
  grid[0][0] = 1;
  float *d;
  cudaMalloc(&d, n * sizeof *grid);
  cudaMemcpy(d, grid, n * sizeof *grid, cudaMemcpyHostToDevice);
  cudaFree(d);
  free(grid);
}

double named(double *flat, int ny, int nz) {
  typedef double Plane[ny][nz];
  Plane *cube = reinterpret_cast<Plane *>(flat);
  return cube[1][1][1];
}

int deduced(void *flat, int width) {
  auto rows = static_cast<int(*)[width + 2]>(flat);
  return rows[1][1];
}

int assigned(int *flat, int width) {
  int(*rows)[width];
  rows = (int(*)[width])flat;
  return rows[1][0];
}

template <class T> T corner(T *flat, int n) {
  T(*rows)[n] = (T(*)[n])flat;
  return rows[n - 1][n - 1];
}
float instantiated(float *flat, int n) { return corner(flat, n); }

float rowsOnDevice(int n) {
  float *d;
  cudaMalloc(&d, n * n * sizeof(float));
  float(*rows)[n] = (float(*)[n])d;
  float first = rows[0][0];
  // CHECK: :[[@LINE-1]]:{{.*}} warning: host code reads 'rows', which is in device memory
  cudaFree(d);
  return first;
}

// The components of an array whose extents are constants. Another file keeps the sizes within them.
constexpr int Extent = 64;
__global__ void components(float *field, int width, int height) {
  const int x = blockIdx.x * blockDim.x + threadIdx.x, y = blockIdx.y * blockDim.y + threadIdx.y;
  if (x < width && y < height) {
    field[x + Extent * y] += 1;
    field[x + Extent * (y + Extent)] += 2;
  }
}
void withinTheExtents(float *field, int width, int height) {
  components<<<dim3(width / 32 + 1, height / 8 + 1), dim3(32, 8)>>>(field, width, height);
}
