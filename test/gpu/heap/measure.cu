// Prints how many blocks of each size the device heap holds at once.
//
// usage: measure HEAP_BYTES REQUEST_BYTES...

#include <cstdio>
#include <cstdlib>

constexpr int Threads = 1024;

// Each thread takes blocks until it is refused.
__global__ void take(size_t bytes, void **blocks, unsigned *count) {
  while (void *block = malloc(bytes))
    blocks[atomicAdd(count, 1)] = block;
}

__global__ void giveBack(void **blocks, const unsigned *count) {
  for (unsigned i = threadIdx.x; i < *count; i += Threads)
    free(blocks[i]);
}

static void require(cudaError_t status) {
  if (status != cudaSuccess) {
    fprintf(stderr, "measure: %s\n", cudaGetErrorString(status));
    exit(1);
  }
}

int main(int argc, char **argv) {
  if (argc < 3) {
    fputs("usage: measure HEAP_BYTES REQUEST_BYTES...\n", stderr);
    return 2;
  }
  const size_t heap = strtoull(argv[1], nullptr, 10);
  void **blocks;
  unsigned *count;
  require(cudaDeviceSetLimit(cudaLimitMallocHeapSize, heap));
  require(cudaMalloc(&blocks, heap + (8 << 20)));
  require(cudaMalloc(&count, sizeof *count));
  for (int i = 2; i < argc; ++i) {
    const size_t bytes = strtoull(argv[i], nullptr, 10);
    require(cudaMemset(count, 0, sizeof *count));
    // A thread may be refused while others are busy, so one goes on alone.
    if (bytes < 32768)
      take<<<1, Threads>>>(bytes, blocks, count);
    take<<<1, 1>>>(bytes, blocks, count);
    unsigned held;
    require(cudaMemcpy(&held, count, sizeof held, cudaMemcpyDeviceToHost));
    giveBack<<<1, Threads>>>(blocks, count);
    printf("%zu\t%zu\t%u\n", heap, bytes, held);
  }
  require(cudaFree(blocks));
  require(cudaFree(count));
}
