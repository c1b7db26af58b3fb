// REQUIRES: cuda
// RUN: %check=gpu-device-allocation %s -- | %expect %s

#include <cassert>
#include <new>

__global__ void unlaunched(int n) {
  int *list = (int *)malloc(n * sizeof(int));
  // CHECK: :[[@LINE-1]]:{{.*}} warning: 'list' is used with no null check, but 'malloc' returns null when the device heap is full
  // CHECK: note: it is used here
  list[0] = 1;
  free(list);
}

__device__ float *take(int n) { return new float[n]; }
// CHECK: :[[@LINE-1]]:{{.*}} warning: 'row' is used with no null check, but 'array new'
__global__ void unknownSize(int n) {
  float *row = take(n);
  row[0] = 1;
  delete[] row;
}

// Left alone.

__global__ void checked(int n) {
  int *a = (int *)malloc(n);
  if (!a)
    return;
  int *b = new int[n];
  assert(b != nullptr);
  int *c = (int *)malloc(n);
  if (c)
    c[0] = a[0] = b[0] = 1;
}

__device__ bool isMissing(const void *p) { return p == nullptr; }
__global__ void checkedByHelper(int n) {
  int *a = (int *)malloc(n);
  if (!isMissing(a))
    a[0] = 1;
}

__global__ void handedOn(int **out) { *out = (int *)malloc(64); }

__global__ void placement(void *where) { *new (where) int = 1; }

__global__ void fits() {
  int *a = new int[16];
  a[0] = 1;
  delete[] a;
}

int main(int count, char **) {
  unknownSize<<<1, 32>>>(count);
  fits<<<4, 64>>>();
}
