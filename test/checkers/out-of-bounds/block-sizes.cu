// A grid that is rounded up needs a guard, whatever the size of its blocks.
// RUN: %check=gpu-* %s -- | %expect %s

__global__ void unguarded(float *x) { x[blockIdx.x * blockDim.x + threadIdx.x] = 0; }
// CHECK: :[[@LINE-1]]:{{.*}} [gpu-out-of-bounds]
__global__ void guarded(float *x, int n) {
  if (int i = blockIdx.x * blockDim.x + threadIdx.x; i < n)
    x[i] = 0;
}
__global__ void padded(float *x) { x[blockIdx.x * blockDim.x + threadIdx.x] = 0; }

void run(int n, int threads) {
  const int blocks = (n + threads - 1) / threads;
  float *a, *b, *c;
  cudaMalloc(&a, n * sizeof(float));
  cudaMalloc(&b, n * sizeof(float));
  cudaMalloc(&c, blocks * threads * sizeof(float));
  unguarded<<<blocks, threads>>>(a);
  guarded<<<blocks, threads>>>(b, n);
  padded<<<blocks, threads>>>(c);
  cudaFree(a);
  cudaFree(b);
  cudaFree(c);
}

__global__ void perBlock(float *sums) {
  if (threadIdx.x == 0)
    sums[blockIdx.x] = 0;
  // CHECK: :[[@LINE-1]]:{{.*}} [gpu-out-of-bounds]
}
__global__ void perWholeBlock(float *sums) {
  if (threadIdx.x == 0)
    sums[blockIdx.x] = 0;
}
void roundsBothWays(int n) {
  float *down;
  cudaMalloc(&down, n / 256 * sizeof(float));
  perWholeBlock<<<n / 256, 256>>>(down);
  perBlock<<<(n + 255) / 256, 256>>>(down);
  cudaFree(down);
}

__global__ void guardsColumns(float *x, int width) {
  const int column = blockIdx.x * 32 + threadIdx.x, row = blockIdx.y * 8 + threadIdx.y;
  if (column < width)
    x[row * width + column] = 0;
  // CHECK: :[[@LINE-1]]:{{.*}} [gpu-out-of-bounds]
}
void rowsOfEight(int width, int height) {
  float *x;
  cudaMalloc(&x, width * height * sizeof(float));
  guardsColumns<<<dim3((width + 31) / 32, (height + 7) / 8), dim3(32, 8)>>>(x, width);
  cudaFree(x);
}

extern "C" int atoi(const char *);
__global__ void inRange(float *x) { x[blockIdx.x * 256 + threadIdx.x] = 0; }
// CHECK: :[[@LINE-1]]:{{.*}} [gpu-out-of-bounds]
__global__ void whole(float *x) { x[blockIdx.x * 256 + threadIdx.x] = 0; }
__global__ void doubled(float *x) { x[threadIdx.x] = 0; }
// CHECK: :[[@LINE-1]]:{{.*}} writes 'x' up to byte 2,048, but it has only 1,200

int main(int argc, char **argv) {
  const int checked = argc > 1 ? atoi(argv[1]) : 4096;
  if (checked < 1024 || checked > 65536)
    return 1;
  int multiple = 4096;
  if (argc > 2) {
    multiple = atoi(argv[2]);
    if (multiple % 256 != 0)
      return 1;
  }
  int power = 1;
  while (power < 300)
    power *= 2;
  float *a, *b, *c;
  cudaMalloc(&a, checked * sizeof(float));
  cudaMalloc(&b, multiple * sizeof(float));
  cudaMalloc(&c, 300 * sizeof(float));
  inRange<<<(checked + 255) / 256, 256>>>(a);
  whole<<<(multiple + 255) / 256, 256>>>(b);
  doubled<<<1, power>>>(c);
}
