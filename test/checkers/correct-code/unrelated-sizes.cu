// Sizes and offsets that only the running program relates to each other.
// RUN: %check=gpu-* %s -- | %expect %s

__global__ void clear(float *x, int n) {
  for (int i = threadIdx.x; i < n; i += blockDim.x)
    x[i] = 0;
}

struct Layer {
  int outputs;
  void forward(int batch);
};
void Layer::forward(int batch) {
  float *x;
  cudaMalloc(&x, sizeof(float) * batch * outputs);
  clear<<<1, 256>>>(x, batch * 32 * 149 * 149);
  cudaFree(x);
}

template <int Threads> __global__ void first(const float *in, float *out) { out[threadIdx.x] = in[threadIdx.x]; }
void halved(float *out, int n) {
  float *in;
  cudaMalloc(&in, n / 256 * sizeof(float));
  cudaMemset(in, 0, n / 256 * sizeof(float));
  int threads = 256;
  while (threads > n / 256)
    threads /= 2;
  if (threads == 16)
    first<16><<<1, 16>>>(in, out);
  cudaFree(in);
}

__global__ void normalize(const float *x, float *y, int columns) {
  float sum = 0;
  for (int i = 0; i < columns; ++i)
    sum += x[blockIdx.x * columns + i];
  for (int i = threadIdx.x; i < columns; i += blockDim.x)
    y[blockIdx.x * columns + i] = sum;
}
void fromPool(float *pool, size_t used, int rows, int columns) { normalize<<<rows, 256>>>(pool, pool + used, columns); }
void shifted(float *x, int rows, int columns) { normalize<<<rows, 256>>>(x, x + columns, columns); }
// CHECK: warning: {{.*}} of block {{.*}} of 'x' while {{.*}} [gpu-shared-write]
