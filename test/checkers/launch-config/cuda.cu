// REQUIRES: cuda
// RUN: %check=gpu-launch-config %s -- | %expect %s

__global__ void plain() {}
template <bool Uses> __global__ void staged(float *out) {
  extern __shared__ float tile[];
  if (Uses)
    tile[threadIdx.x] = out[0];
}

void limits(int n) {
  plain<<<1, 2048>>>();
  // CHECK: :[[@LINE-1]]:{{.*}} warning: kernel 'plain' does not start: the block's x size is 2,048, but the limit is 1,024 [gpu-launch-config]
  plain<<<1, dim3(64, 32)>>>();
  // CHECK: :[[@LINE-1]]:{{.*}} warning: {{.*}} a block has 2,048 threads
  plain<<<1, dim3(1, 1, 65)>>>();
  // CHECK: :[[@LINE-1]]:{{.*}} warning: {{.*}} the block's z size is 65
  plain<<<dim3(1, 1 << 16), 1>>>();
  // CHECK: :[[@LINE-1]]:{{.*}} warning: {{.*}} the grid's y size is 65,536
  plain<<<100 / 256, 256>>>();
  // CHECK: :[[@LINE-1]]:{{.*}} warning: {{.*}} the grid's x size is 0
  cudaLaunchKernel((void *)plain, 1, 1, nullptr, 1 << 20);
  // CHECK: :[[@LINE-1]]:{{.*}} warning: {{.*}} it asks for 1 MiB of shared memory
  plain<<<dim3(1 << 20, 65535), dim3(32, 32)>>>();
  plain<<<n, n>>>();
}

void shared(float *out, int threads) {
  staged<true><<<1, 256>>>(out);
  // CHECK: :[[@LINE-1]]:{{.*}} warning: kernel 'staged' is launched with no dynamic shared memory
  staged<true><<<1, 256, 256 * sizeof(float)>>>(out);
  staged<true><<<1, threads, threads * sizeof(float)>>>(out);
  staged<false><<<1, 256>>>(out);
}

void elementsForBytes(float *out, int threads) {
  staged<true><<<1, threads, threads>>>(out);
  // CHECK: :[[@LINE-1]]:{{.*}} warning: {{.*}} with 1,009 bytes of dynamic shared memory, but uses 4,036 when 'threads' is 1,009
}

__global__ void idle() {}

void wholeRows(int rows) {
  idle<<<1, rows * 10000>>>();
  // CHECK: :[[@LINE-1]]:{{.*}} warning: kernel 'idle' does not start: the block's x size is a multiple of 10,000, but the limit is 1,024
}

extern int threadLimit;
void belowLimitOfDevice() {
  const int threads = 2048;
  if (threads <= threadLimit)
    plain<<<1, threads>>>();
}
