// A branch that frees a block and goes on.
// RUN: %check=gpu-use-after-free %s -- | %expect %s

#include <mpi.h>
#include <stdio.h>

void die(const char *why);

void lacksReturn(const char *path) {
  float *x;
  cudaMalloc(&x, 256);
  if (!fopen(path, "r")) {
    cudaFree(x);
    puts("no input");
  }
  cudaMemset(x, 0, 256);
  // CHECK: :[[@LINE-1]]:{{.*}} warning: 'x' is handed to the GPU after 'cudaFree' has freed it in a branch that goes on
}

int freesBeforeGoto(bool bad) {
  float *x;
  cudaMalloc(&x, 256);
  if (bad) {
    cudaFree(x);
    goto done;
  }
  cudaMemset(x, 0, 256);
done:
  cudaFree(x);
  // CHECK: :[[@LINE-1]]:{{.*}} warning: 'x' is freed again
  return 0;
}

void endsOutOfSight(bool bad, bool worse) {
  float *x, *y;
  cudaMalloc(&x, 256);
  cudaMalloc(&y, 256);
  if (bad) {
    cudaFree(x);
    die("bad");
  }
  cudaFree(x);
  if (worse) {
    cudaFree(y);
    MPI_Abort(MPI_COMM_WORLD, 1);
  }
  cudaFree(y);
}

void resetsPointer(bool early, size_t bytes) {
  float *x;
  cudaMalloc(&x, 256);
  if (early) {
    cudaFree(x);
    x = nullptr;
  }
  cudaMemset(x, 0, bytes);
  cudaFree(x);
}

void twoTests(int mode, bool late) {
  float *x;
  cudaMalloc(&x, 256);
  if (mode == 1)
    cudaFree(x);
  if (late)
    cudaFree(x);
}

static void drop(float *x, int *owners) {
  if (--*owners == 0)
    cudaFree(x);
}
void hasAnotherOwner(int *owners) {
  float *x;
  cudaMalloc(&x, 256);
  drop(x, owners);
  cudaMemset(x, 0, 256);
}

void keepsTheLast(int n) {
  float *x = nullptr;
  for (int i = 0; i < n; ++i) {
    cudaMalloc(&x, 256);
    if (i + 1 < n)
      cudaFree(x);
  }
  cudaFree(x);
}
