// REQUIRES: cuda
// RUN: %check=gpu-missing-barrier --strict %s -- | %expect %s

// RUN: %check=gpu-missing-barrier %s -- | count 0

__global__ void inStep(const float *in, float *out) {
  __shared__ float part[64];
  volatile float *shared = part;
  const int own = threadIdx.x;
  part[own] = in[own];
  __syncthreads();
  if (own < 32) {
    shared[own] += shared[own + 32];
    shared[own] += shared[own + 16];
    // CHECK: :[[@LINE-1]]:{{.*}} warning: thread 0 reads element 16 of 'shared', which thread 16 writes with no barrier between; add '__syncwarp()'
  }
  if (own < 16)
    out[own] = shared[own];
}

void launch(float *in, float *out) { inStep<<<1, 64>>>(in, out); }
