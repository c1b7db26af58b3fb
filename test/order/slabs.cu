// Launches on slabs are apart if their unknown grid may fit a slab.
// RUN: %check=gpu-missing-sync %s -- | %expect %s

dim3 grid, block;

__global__ void slab(float *field, int number) {
  const int column = blockIdx.x * blockDim.x + threadIdx.x;
  for (int k = number * 16; k < (number + 1) * 16; ++k)
    field[k * 64 + blockIdx.y * 8 + column] = number;
}
__global__ void whole(float *field, int number) {
  field[blockIdx.x * 32 + threadIdx.x] = number;
}

void configure(dim3 blocks, dim3 threads) {
  grid = blocks;
  block = threads;
}

void sweep(float *field) {
  cudaStream_t streams[8];
  for (int i = 0; i < 8; ++i)
    cudaStreamCreate(&streams[i]);
  for (int i = 0; i < 8; ++i)
    slab<<<grid, block, 0, streams[i]>>>(field, i);
  cudaDeviceSynchronize();
  for (int i = 0; i < 8; ++i)
    // CHECK: :[[@LINE+1]]:{{.*}} warning: a kernel on another stream
    whole<<<grid, block, 0, streams[i]>>>(field, i);
}
