// REQUIRES: cuda
// RUN: %check='gpu-*' %s -- | %expect %s

// A rounded-up grid needs no guard where the size is a multiple of the block.

__global__ void fill(float *x) { x[blockIdx.x * blockDim.x + threadIdx.x] = 1; }

static void run(size_t count, unsigned block) {
  float *x;
  cudaMalloc(&x, count * sizeof(float));
  fill<<<(count + block - 1) / block, block>>>(x);
  cudaFree(x);
}

void shifted(int tiles) { run(tiles << 8, 256); }
void masked(int n) { run((n + 127) & ~127, 128); }
void negatedMask(unsigned n) { run((n + 63) & -64, 64); }
void roundedUp(int n) { run((n + 255) / 256 * 256, 128); }
void shiftedTwice(int n) { run(((n + 511) >> 9) << 9, 256); }
void remainderDropped(int n) { run(n - n % 256, 256); }
void remainderAdded(int n) { run(n + (256 - n % 256) % 256, 256); }
void baseShifted(int level) { run(1024 << level, 256); }
void exponentRaised(unsigned level) { run(size_t(1) << (level + 10), 256); }
void lowBitsSet(int n) { run(((n - 1) | 255) + 1, 256); }
void maskTested(int n) { if (!(n & 255)) run(n, 256); }
void doubled(int wanted) { int n = 256; while (n < wanted) n *= 2; run(n, 256); }
void squared(int side) { run(16 * side * 16 * side, 256); }

void powerOfTwoTested(unsigned n) {
  if (n >= 256 && (n & (n - 1)) == 0)
    run(n, 256);
}

void exponentClamped(int e) { run(1 << (e < 8 ? 8 : e), 256); }

void productTested(int n) {
  if (n / 256 * 256 == n)
    run(n, 256);
}

__global__ void spill(float *x) { x[blockIdx.x * blockDim.x + threadIdx.x] = 1; }
// CHECK: :[[@LINE-1]]:{{.*}} warning: kernel 'spill' writes 'x' up to byte
void shiftTooSmall(int wanted) {
  int n = wanted << 4;
  float *x;
  cudaMalloc(&x, n * sizeof(float));
  spill<<<(n + 255) / 256, 256>>>(x);
  cudaFree(x);
}
