// With a stream for each thread, the toolkit's headers rename most functions.
// REQUIRES: cuda
// RUN: %exits 1 gpu-tidy %s -- --default-stream per-thread | %expect %s

#ifndef CUDA_API_PER_THREAD_DEFAULT_STREAM
#error The flag defines this.
#endif

__global__ void fill(int *all) { all[threadIdx.x] = 1; }

void copy(cudaStream_t stream) {
  int host[8], *device;
  cudaMallocAsync(&device, 4 * sizeof(int), stream);
  // CHECK: :[[@LINE+1]]:{{.*}} warning: {{.*}} [gpu-out-of-bounds]
  cudaMemcpy(host, device, sizeof host, cudaMemcpyDeviceToHost);
  cudaFreeAsync(device, stream);
}

int wait(cudaStream_t stream) {
  int *shared;
  cudaMallocManaged(&shared, 4 * sizeof(int));
  cudaMemPrefetchAsync(shared, 4 * sizeof(int), 0, stream);
  fill<<<1, 4, 0, stream>>>(shared);
  cudaStreamSynchronize(stream);
  const int first = shared[0];
  cudaFree(shared);
  return first;
}
