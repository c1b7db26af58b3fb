// nvcc lets host code point to rows of run-time length.
// REQUIRES: cuda
// RUN: %nvcc -c %s -o %t.o
// RUN: %exits 1 gpu-tidy %s -- | %expect %s

#include <cstdint>
#include <cstdlib>
#include <vector>

#define AS_ROWS(name, n, flat) float(*name)[n] = (float(*)[n])(flat)

double trace(double *flat, void *raw, int n, int m) {
  double(*rows)[n] = (double(*)[n])flat, (*more)[n] = rows + 1;
  const double(*const __restrict__ cube)[n][m + 1] =
      reinterpret_cast<const double(*)[n][m + 1]>(flat);
  std::uint8_t(*bytes)[3 * m] = static_cast<std::uint8_t(*)[3 * m]>(raw);
  double(&whole)[n][m] = *(double(*)[n][m])flat;
  double local[m][n];
  double(*spare)[n];
  if ((spare = (double(*)[n])malloc(sizeof(double[m][n]))) == nullptr)
    spare = local;
  else
    rows = spare;
  AS_ROWS(single, n, raw);
  return rows[0][0] + more[0][0] + cube[0][0][0] + bytes[0][0] + whole[0][0] +
         single[0][0];
}

struct Grid {
  int first(int depth) {
    int(*rows)[width * depth] = (int(*)[width * depth]) cells;
    return rows[0][0];
  }
  int *cells;
  int width;
};

template <typename T> T corner(T *flat, int n) {
  T(*rows)[n] = (T(*)[n])flat;
  return rows[n - 1][n - 1];
}
template float corner(float *, int);

// These only look like declarations.
std::vector<int> &same(std::vector<int> &);
bool others(std::vector<std::vector<int>>::iterator it, int **p, int i) {
  same(*it)[i] = i > 0 ? 1 : 2;
  (*p)[i] = i > 0 ? 1 : 2;
  const bool less = i > (*it)[i];
  it = less ? it : it + 1;
  return less;
}

// The analysis follows the pointer through the cast.
float peek(int n) {
  float *device;
  cudaMalloc(&device, n * n * sizeof(float));
  float(*rows)[n] = (float(*)[n])device;
  // CHECK: :[[@LINE+1]]:{{.*}} warning: {{.*}} [gpu-device-memory-on-host]
  const float first = rows[0][0];
  cudaFree(device);
  return first;
}
