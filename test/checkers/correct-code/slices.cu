// REQUIRES: cuda
// RUN: %check=gpu-* %s -- | %expect %s

__global__ void look(const char *key, int *out) { atomicAdd(out, key[0]); }

// Each stream uploads the same bytes before its kernel.
void sameBytes(const char *key, int n, int *out) {
  cudaStream_t streams[3];
  char *shared;
  cudaMalloc(&shared, n);
  for (int i = 0; i < 3; ++i)
    cudaStreamCreate(&streams[i]);
  for (int i = 0; i < 3; ++i)
    cudaMemcpyAsync(shared, key, n, cudaMemcpyHostToDevice, streams[i]);
  for (int i = 0; i < 3; ++i)
    look<<<1, 1, 0, streams[i]>>>(shared, out);
  cudaFree(shared);
}

__global__ void pack(double *out, unsigned at, unsigned rows, unsigned columns) {
  for (unsigned row = threadIdx.x; row < rows; row += blockDim.x)
    for (unsigned column = 0; column < columns; ++column)
      out[at + row * columns + column] = 1;
}

void runningOffset(double *out, const unsigned *lengths, unsigned rows, unsigned columns) {
  cudaStream_t first, second;
  cudaStreamCreate(&first);
  cudaStreamCreate(&second);
  pack<<<1, 256, 0, first>>>(out, 0, rows, columns);
  pack<<<1, 256, 0, second>>>(out, lengths[0], rows, columns);
  cudaDeviceSynchronize();
}

// The host's end of a copy may be pinned.
__global__ void scale(float *x, const float *by) { x[threadIdx.x] *= *by; }
void pin(float **p) { cudaMallocHost(p, 4); }

void mayBePinned(float *onHost, float *x) {
  cudaMemcpy(onHost, x, 4, cudaMemcpyDeviceToHost);
  scale<<<1, 32>>>(x, onHost);
}
