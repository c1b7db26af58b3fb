// Writes that do not look like one.
// RUN: %check=gpu-* %s -- | %expect %s

__global__ void zeroedByXor(unsigned *out) {
  __shared__ unsigned bits[64];
  bits[threadIdx.x] ^= bits[threadIdx.x];
  __syncthreads();
  out[threadIdx.x] = bits[63 - threadIdx.x];
}

__global__ void flipped(unsigned *out) {
  __shared__ unsigned bits[64];
  bits[threadIdx.x] ^= 1;
  __syncthreads();
  out[threadIdx.x] = bits[63 - threadIdx.x];
  // CHECK: :[[@LINE-1]]:{{.*}} [gpu-uninitialized-memory]
}

__global__ void lastRoundGoesOut(float *out, int rounds) {
  __shared__ float tile[64];
  float *to = tile;
  for (int left = rounds; left > 0; --left) {
    to[threadIdx.x] = left;
    if (left == 2)
      to = out;
  }
}
__global__ void twice(const float *in, float *out) { out[threadIdx.x] = 2 * in[threadIdx.x]; }

void run(unsigned *words, float *result, int rounds) {
  zeroedByXor<<<1, 64>>>(words);
  flipped<<<1, 64>>>(words);
  float *middle;
  cudaMalloc(&middle, 64 * sizeof(float));
  lastRoundGoesOut<<<1, 64>>>(middle, rounds);
  twice<<<1, 64>>>(middle, result);
  cudaFree(middle);
}
