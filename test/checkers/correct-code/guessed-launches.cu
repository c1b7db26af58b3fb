// A guess at a launch has to be one that the program can make.
// RUN: %check=gpu-* %s -- | %expect %s

__global__ void unusedRow(double *sums) {
  int tx = threadIdx.x, ty = threadIdx.y, tz = threadIdx.z;
  __shared__ float part[256];
  part[tx] = tx;
  __syncthreads();
  for (int j = blockDim.x / 2; j; j /= 2) {
    if (tx < j)
      part[tx] += part[tx + j];
    __syncthreads();
  }
  if (tx == 0)
    sums[blockIdx.x] += part[0];
}

__global__ void rowAtBarrier(float *x) {
  x[threadIdx.x] = 0;
  if (threadIdx.y == 0)
    __syncthreads();
  // CHECK: [[@LINE-1]]:5: warning: {{.*}} [gpu-divergent-barrier]
  __syncthreads();
}

__global__ void nearest(const double *centres, double *out, int k) {
  extern __shared__ double s[];
  if (threadIdx.x < k * 10)
    s[threadIdx.x] = centres[threadIdx.x];
  __syncthreads();
  double sum = 0;
  for (int i = 0; i < k * 10; i++)
    sum += s[i];
  out[blockIdx.x * blockDim.x + threadIdx.x] = sum;
}

void classify(const double *centres, double *out, int k) {
  nearest<<<4, 512, k * 10 * sizeof(double)>>>(centres, out, k);
}

__global__ void oneColumn(const float *in, float *out) {
  __shared__ float s[256][1];
  const int x = threadIdx.x, y = threadIdx.y;
  s[x][y] = in[(blockIdx.y * blockDim.y + y) * 256 + x];
  __syncthreads();
  for (int o = blockDim.x >> 1; o; o >>= 1) {
    if (x < o)
      s[x][y] += s[x + o][y];
    __syncthreads();
  }
  if (x == 0)
    out[blockIdx.y * blockDim.y + y] = s[0][y];
}

__global__ void oneRow(const float *in, float *out) {
  __shared__ float s[1024];
  const int n = blockIdx.y * blockDim.y + threadIdx.y;
  const int c = blockIdx.z * blockDim.z + threadIdx.z;
  s[threadIdx.x] = in[(n * 8 + c) * 1024 + threadIdx.x];
  __syncthreads();
  for (int o = 512; o; o >>= 1) {
    if (threadIdx.x < o)
      s[threadIdx.x] += s[threadIdx.x + o];
    __syncthreads();
  }
  if (threadIdx.x == 0)
    out[n * 8 + c] = s[0];
}

__global__ void transpose(const float *in, float *out) {
  __shared__ float tile[16][16];
  tile[threadIdx.y][threadIdx.x] = in[threadIdx.y * 16 + threadIdx.x];
  out[threadIdx.y * 16 + threadIdx.x] = tile[threadIdx.x][threadIdx.y];
  // CHECK: [[@LINE-1]]:41: warning: {{.*}} [gpu-missing-barrier]
}

__global__ void shiftRows(float *x) {
  __shared__ float tile[33][64];
  const int i = threadIdx.x, j = threadIdx.y;
  tile[j][i] = 0;
  tile[j + 1][i] = 0;
  __syncthreads();
  const float below = tile[j + 1][i];
  tile[j][i] = below + x[j * 64 + i];
  // CHECK: [[@LINE-1]]:3: warning: {{.*}} [gpu-missing-barrier]
}
