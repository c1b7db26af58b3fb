// REQUIRES: cuda
// RUN: %check=gpu-device-heap-exhaustion %s -- | %expect %s

__global__ void leaks(int *out) {
  int *p = new int[32];
  // CHECK: :[[@LINE-1]]:{{.*}} warning: 128,000 blocks of 128 bytes are never freed, but the 8 MiB device heap holds 45,33{{.}}; free them, or set
  // CHECK: note: 256 threads of kernel 'leaks' allocate in each of 500 launches
  out[threadIdx.x] = p != nullptr;
}
void repeated(int *out) {
  for (int step = 0; step < 500; ++step)
    leaks<<<1, 256>>>(out);
}

__global__ void leaksInALoop() {
  for (int i = 0; i < 1000; ++i)
    (void)malloc(1024);
    // CHECK: :[[@LINE-1]]:{{.*}} warning: 32,000 blocks of 1,024 bytes are never freed
}
void once() { leaksInALoop<<<1, 32>>>(); }

// Left alone: another kernel frees the blocks, or only the first launch takes them.

__global__ void create(int **table) { table[threadIdx.x] = new int[32]; }
__global__ void destroy(int **table) { delete[] table[threadIdx.x]; }
void paired(int **table) {
  for (int step = 0; step < 500; ++step) {
    create<<<1, 256>>>(table);
    destroy<<<1, 256>>>(table);
  }
}

__global__ void lazily(int **table) {
  if (!table[threadIdx.x])
    table[threadIdx.x] = new int[32];
}
void firstTimeOnly(int **table) {
  for (int step = 0; step < 100000; ++step)
    lazily<<<1, 256>>>(table);
}
