// Threads that end are not waited for. Those that only leave a function or a loop are.
// REQUIRES: cuda
// RUN: %check=gpu-divergent-barrier %s -- | %expect %s
// RUN: %check=gpu-divergent-barrier --strict %s -- | grep "after thread 64 has returned"

__global__ void wholeWarpsEnd(float *x) {
  __shared__ float tile[64];
  if (threadIdx.x < 64) {
    tile[threadIdx.x] = x[threadIdx.x];
    __syncthreads();
    x[threadIdx.x] = tile[63 - threadIdx.x];
  }
}

__global__ void wholeWarpsRead(float *x) {
  __shared__ float tile[64];
  if (threadIdx.x < 64) {
    tile[threadIdx.x] = x[threadIdx.x];
    __syncthreads();
    // CHECK: :[[@LINE-1]]:{{.*}} warning: thread 0 reaches '__syncthreads', but thread 64 does not
  }
  x[threadIdx.x] = tile[threadIdx.x % 64];
}

__global__ void partOfAWarpEnds(float *x) {
  __shared__ float tile[48];
  if (threadIdx.x < 48) {
    tile[threadIdx.x] = x[threadIdx.x];
    __syncthreads();
    // CHECK: :[[@LINE-1]]:{{.*}} warning: thread 0 reaches '__syncthreads', but thread 48 does not
    x[threadIdx.x] = tile[47 - threadIdx.x];
  }
}

__device__ float positive(float value) {
  if (value < 0)
    return 0;
  return value;
}
__global__ void afterAHelperReturns(float *x) {
  __shared__ float tile[128];
  tile[threadIdx.x] = positive(x[threadIdx.x]);
  if (threadIdx.x < 40)
    __syncthreads();
  // CHECK: :[[@LINE-1]]:{{.*}} warning: thread 0 reaches '__syncthreads', but thread 40 does not
  x[threadIdx.x] = tile[0];
}

__global__ void breaksOnItsOwnData(float *x, int rounds) {
  __shared__ float tile[128];
  for (int round = 0; round < rounds; ++round) {
    tile[threadIdx.x] = x[round * 128 + threadIdx.x];
    __syncthreads();
    // CHECK: :[[@LINE-1]]:{{.*}} warning: whether '__syncthreads' is reached depends on data
    if (x[threadIdx.x] < 0)
      break;
  }
  __syncthreads();
}

__global__ void allBreakTogether(float *x, const int *done, int rounds) {
  for (int round = 0; round < rounds; ++round) {
    x[threadIdx.x] += 1;
    __syncthreads();
    if (done[round])
      break;
  }
  __syncthreads();
}

// The last tile is shorter than the others.
__global__ void shortLastTile(const float *in, float *out) {
  __shared__ float tile[128];
  int length = 128;
  for (int start = 0; start < 10000; start += 128) {
    if (start + length > 10000)
      length = 10000 - start;
    if (threadIdx.x < length) {
      tile[threadIdx.x] = in[start + threadIdx.x];
      __syncthreads();
      // CHECK: :[[@LINE-1]]:{{.*}} warning: thread 0 reaches '__syncthreads', but thread 16 does not
    }
    for (int i = 0; i < length; ++i)
      out[threadIdx.x] += tile[i];
    __syncthreads();
  }
}

void launch(float *x, float *y, const int *done, int rounds) {
  wholeWarpsEnd<<<1, 128>>>(x);
  wholeWarpsRead<<<1, 128>>>(x);
  partOfAWarpEnds<<<1, 128>>>(x);
  afterAHelperReturns<<<1, 128>>>(x);
  breaksOnItsOwnData<<<1, 128>>>(x, rounds);
  allBreakTogether<<<1, 128>>>(x, done, rounds);
  shortLastTile<<<1, 128>>>(x, y);
}
