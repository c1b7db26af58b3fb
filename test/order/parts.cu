// Races where the bytes come from a table, or from a kernel out of sight.
// REQUIRES: cuda
// RUN: %check=gpu-* %s -- | %expect %s

__global__ void scale(float *x, int n) {
  int i = blockIdx.x * blockDim.x + threadIdx.x;
  if (i < n)
    x[i] *= 2;
}
__global__ void gather(const float *x, const int *column, float *y, int n) {
  int i = blockIdx.x * blockDim.x + threadIdx.x;
  if (i < n)
    y[i] = x[column[i]];
}
__global__ void elsewhere(float *x, int first, int n);

static cudaStream_t newStream() {
  cudaStream_t s;
  cudaStreamCreate(&s);
  return s;
}

void offsetsFromTable(const float *h, const int *start, int parts) {
  static float *x;
  cudaMalloc(&x, start[parts] * sizeof(float));
  cudaStream_t in = newStream(), work = newStream();
  for (int p = 0; p < parts; ++p) {
    int n = start[p + 1] - start[p];
    cudaMemcpyAsync(x + start[p], h + start[p], n * sizeof(float), cudaMemcpyHostToDevice, in);
    scale<<<(n + 255) / 256, 256, 0, work>>>(x + start[p], n);
    // CHECK: :[[@LINE-1]]:{{.*}} warning: a kernel on stream 'work' writes 'x' while a copy on stream 'in'
  }
}

void eachPartOnItsStream(const float *h, const int *start) {
  static float *x;
  cudaMalloc(&x, start[2] * sizeof(float));
  cudaStream_t s[] = {newStream(), newStream()};
  for (int p = 0; p < 2; ++p) {
    int n = start[p + 1] - start[p];
    cudaMemcpyAsync(x + start[p], h + start[p], n * sizeof(float), cudaMemcpyHostToDevice, s[p]);
    scale<<<(n + 255) / 256, 256, 0, s[p]>>>(x + start[p], n);
  }
}

void roomToSpare(const float *h, const int *column, float *y, int n, int used, int capacity) {
  static float *x;
  cudaMalloc(&x, capacity * sizeof(float));
  cudaStream_t in = newStream(), work = newStream();
  cudaMemcpyAsync(x, h, used * sizeof(float), cudaMemcpyHostToDevice, in);
  gather<<<(n + 255) / 256, 256, 0, work>>>(x, column, y, n);
  // CHECK: :[[@LINE-1]]:{{.*}} warning: a kernel on stream 'work' reads 'x' while a copy on stream 'in'
}

void bodyOutOfSight(const float *h, int n) {
  static float *x;
  cudaMalloc(&x, 2 * n * sizeof(float));
  cudaStream_t in = newStream(), work = newStream();
  // It may keep to the second half.
  cudaMemcpyAsync(x, h, n * sizeof(float), cudaMemcpyHostToDevice, in);
  elsewhere<<<1, 64, 0, work>>>(x, n, n);
  cudaDeviceSynchronize();
  cudaMemcpyAsync(x, h, 2 * n * sizeof(float), cudaMemcpyHostToDevice, in);
  elsewhere<<<1, 64, 0, work>>>(x, n, n);
  // CHECK: :[[@LINE-1]]:{{.*}} warning: a kernel on stream 'work' uses 'x' while a copy on stream 'in' may still write it
}

// One chunk is all of a small buffer, but then there is no second chunk.
void largeChunks(const char *h, cudaStream_t *s, int n) {
  const int chunk = 8 << 20;
  static char *x;
  cudaMalloc(&x, n);
  int chunks = (n + chunk - 1) / chunk;
  for (int c = 0; c < chunks; ++c)
    cudaStreamCreate(&s[c]);
  for (int c = 0; c < chunks; ++c) {
    int bytes = c * chunk + chunk > n ? n - c * chunk : chunk;
    cudaMemcpyAsync(x + c * chunk, h + c * chunk, bytes, cudaMemcpyHostToDevice, s[c]);
  }
}
