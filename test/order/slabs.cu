// Launches on slabs are apart if their unknown grid may fit a slab.
// RUN: %check=gpu-missing-sync %s -- | %expect %s

__global__ void slab(float *field, int number) {
  for (int k = number * 2; k < number * 2 + 2; ++k)
    field[k * 1024 + blockIdx.x * 32 + threadIdx.x] = number;
}
__global__ void whole(float *field, int number) {
  field[blockIdx.x * 32 + threadIdx.x] = number;
}

void sweep(int rows) {
  float *field;
  cudaMalloc(&field, 4 * 1024 * sizeof(float));
  cudaStream_t first, second;
  cudaStreamCreate(&first);
  cudaStreamCreate(&second);
  slab<<<rows, 32, 0, first>>>(field, 0);
  slab<<<rows, 32, 0, second>>>(field, 1);
  cudaDeviceSynchronize();
  whole<<<rows, 32, 0, first>>>(field, 0);
  // CHECK: :[[@LINE+1]]:{{.*}} warning: a kernel on stream 'second' writes
  whole<<<rows, 32, 0, second>>>(field, 1);
  cudaFree(field);
}
