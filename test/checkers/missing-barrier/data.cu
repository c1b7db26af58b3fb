// Races where data picks the elements, or the number of trips.
// RUN: %check=gpu-* %s -- -DBARRIER= | %expect %s
// RUN: %check=gpu-* %s -- '-DBARRIER=__syncthreads()' | count 0

__global__ void histogram(const unsigned char *data, int *bins) {
  __shared__ int own[256];
  own[threadIdx.x] = 0;
  __syncthreads();
  atomicAdd(&own[data[blockIdx.x * 256 + threadIdx.x]], 1);
  BARRIER;
  // CHECK: :[[@LINE+1]]:{{.*}} warning: {{.*}} 'own', {{.*}} [gpu-missing-barrier]
  atomicAdd(&bins[threadIdx.x], own[threadIdx.x]);
}

// Each warp has its own bins.
__global__ void perWarp(const unsigned char *data, int *bins) {
  __shared__ int own[8][32];
  own[threadIdx.x / 32][threadIdx.x % 32] = 0;
  __syncwarp();
  atomicAdd(&own[threadIdx.x / 32][data[threadIdx.x] % 32], 1);
  __syncwarp();
  atomicAdd(&bins[threadIdx.x % 32], own[threadIdx.x / 32][threadIdx.x % 32]);
}

__global__ void relabel(const float *gaps, int count, int *labels, int *total) {
  __shared__ int changes;
  if (threadIdx.x == 0)
    changes = 0;
  __syncthreads();
  float least = 1e30f;
  int best = -1;
  for (int i = 0; i < count; ++i)
    if (gaps[i * 256 + threadIdx.x] < least) {
      least = gaps[i * 256 + threadIdx.x];
      best = i;
    }
  if (best != labels[threadIdx.x])
    atomicAdd(&changes, 1);
  BARRIER;
  // CHECK: :[[@LINE+1]]:{{.*}} warning: {{.*}} 'changes', {{.*}} [gpu-missing-barrier]
  if (threadIdx.x == 0 && changes > 0)
    atomicAdd(total, changes);
}

__global__ void rows(const float *values, const int *lengths, float *sums) {
  __shared__ float row[1024];
  const int length = lengths[blockIdx.x];
  for (int i = threadIdx.x; i < length; i += 256)
    row[i] = values[i];
  BARRIER;
  float sum = 0;
  for (int i = 0; i < length; ++i)
    // CHECK: :[[@LINE+1]]:{{.*}} warning: {{.*}} 'row', {{.*}} [gpu-missing-barrier]
    sum += row[i];
  sums[blockIdx.x * 256 + threadIdx.x] = sum;
}

__device__ int rootOf(const int *parents, int node) {
  while (true) {
    if (parents[node] == node)
      return node;
    node = parents[node];
  }
}

__global__ void roots(const int *parents, int *out) {
  __shared__ int root;
  if (threadIdx.x == 0)
    root = rootOf(parents, blockIdx.x);
  BARRIER;
  // CHECK: :[[@LINE+1]]:{{.*}} warning: {{.*}} 'root', {{.*}} [gpu-missing-barrier]
  out[blockIdx.x * 256 + threadIdx.x] = root;
}

// To take a job from global memory is no wait for the block's other threads.
__global__ void jobs(int *next, int count, int *out) {
  __shared__ int job;
  while (true) {
    if (threadIdx.x == 0)
      job = atomicAdd(next, 1);
    BARRIER;
    // CHECK: :[[@LINE+1]]:{{.*}} warning: {{.*}} 'job', {{.*}} [gpu-missing-barrier]
    const int own = job;
    if (own >= count)
      break;
    out[own * 256 + threadIdx.x] = 1;
    __syncthreads();
  }
}

// A flag in shared memory is one.
__global__ void signalled(int *out) {
  __shared__ volatile int ready;
  __shared__ int value;
  if (threadIdx.x == 0)
    ready = 0;
  __syncthreads();
  if (threadIdx.x == 0) {
    value = out[0];
    __threadfence_block();
    ready = 1;
  }
  while (!ready) {
  }
  out[1 + threadIdx.x] = value;
}

void run(unsigned char *bytes, int *a, int *b, float *x, float *y, int n) {
  histogram<<<4, 256>>>(bytes, a);
  perWarp<<<1, 256>>>(bytes, a);
  relabel<<<1, 256>>>(x, n, a, b);
  rows<<<4, 256>>>(x, a, y);
  roots<<<4, 256>>>(a, b);
  jobs<<<4, 256>>>(a, n, b);
  signalled<<<1, 256>>>(a);
}
