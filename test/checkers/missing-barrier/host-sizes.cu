// The host computes the block's size from the length of a row.
// RUN: %check=gpu-* %s -- | %expect %s

__device__ float broadcast(float value, float *slot) {
  if (threadIdx.x == 0)
    slot[0] = value;
  // CHECK: :[[@LINE-1]]:{{.*}} [gpu-missing-barrier]
  __syncthreads();
  return slot[0];
}

__global__ void standardise(float *rows, int length) {
  __shared__ float slot[1];
  float *x = rows + blockIdx.x * length;
  const float mean = broadcast(x[0], slot);
  const float scale = broadcast(x[1], slot);
  for (int i = threadIdx.x + 2; i < length; i += blockDim.x)
    x[i] = (x[i] - mean) * scale;
}

void run(float *rows, int count, int length) {
  int threads = 1;
  while (threads < length)
    threads *= 2;
  standardise<<<count, threads>>>(rows, length);
}
