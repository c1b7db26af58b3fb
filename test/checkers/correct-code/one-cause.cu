// What only looks like a fault, or follows from one that is reported.
// REQUIRES: cuda
// RUN: %check=gpu-* %s -- | %expect %s

__constant__ float scaleOnDevice;
float scaleOnHost = 2;
#ifdef __CUDA_ARCH__
#define SCALE scaleOnDevice
#else
#define SCALE scaleOnHost
#endif
__host__ __device__ float scaled(float x) { return SCALE * x; }

// One block has at most 1,024 threads, and the heap has room for them.
__global__ void scratch(int *out) {
  int *own = new int[800];
  own[0] = 1;
  out[threadIdx.x] = own[0];
  delete[] own;
}

__global__ void tiled(int *out) {
  __shared__ int tile[8][8];
  tile[threadIdx.y][threadIdx.x] = 1;
}

// A host function does not race with itself.
void report();
static void CUDART_CB count(void *calls) {
  report();
  ++*static_cast<int *>(calls);
}

// A static object that starts the runtime ends before the runtime does.
struct Pool {
  int *block;
  Pool() { cudaMalloc(&block, 4096); }
  ~Pool() {
    if (cudaFree(block) != cudaSuccess)
      abort();
  }
} pool;

int main(int argc, char **) {
  scratch<<<1, argc>>>(pool.block);
  tiled<<<1, dim3(64, 64)>>>(pool.block);
  // CHECK: :[[@LINE-1]]:{{.*}} warning: kernel 'tiled' does not start: a block has 4,096 threads
  static int calls;
  cudaStream_t stream;
  cudaStreamCreate(&stream);
  cudaLaunchHostFunc(stream, count, &calls);
  cudaStreamSynchronize(stream);
  return scaled(1) > 0;
}
