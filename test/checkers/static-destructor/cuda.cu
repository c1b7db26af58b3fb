// REQUIRES: cuda
// RUN: %check=gpu-static-destructor %s -- | %expect %s

#include <memory>
#include <stdlib.h>

static void check(cudaError_t status) {
  if (status != cudaSuccess)
    abort();
}

struct Pool {
  float *p = nullptr;
  ~Pool() {
    if (p)
      check(cudaFree(p));
      // CHECK: :[[@LINE-1]]:{{.*}} warning: 'cudaFree' runs in the destructor of static 'pool', when the CUDA runtime may be gone, and its failure ends the program; clean up before 'main' returns [gpu-static-destructor]
  }
} pool;

struct Lane {
  cudaStream_t s = nullptr;
  ~Lane() noexcept(false) {
    if (cudaStreamDestroy(s) != cudaSuccess)
    // CHECK: :[[@LINE-1]]:{{.*}} warning: 'cudaStreamDestroy' runs in the destructor of static 'lane'
      throw 1;
  }
};
static void openLane() {
  static Lane lane;
  cudaStreamCreate(&lane.s);
}

struct Cache {
  float *p;
  ~Cache() { check(cudaFree(p)); }
  // CHECK: :[[@LINE-1]]:{{.*}} warning: 'cudaFree' runs in the destructor of static 'cache'
};
std::unique_ptr<Cache> cache;

// Left alone.

struct Finalized {
  float *p = nullptr;
  void finalize() {
    if (p)
      check(cudaFree(p));
    p = nullptr;
  }
  ~Finalized() { finalize(); }
} finalized;

struct Careless {
  float *p = nullptr;
  ~Careless() { cudaFree(p); }
} careless;

struct Careful {
  float *p = nullptr;
  ~Careful() {
    const cudaError_t status = cudaFree(p);
    if (status != cudaErrorCudartUnloading)
      check(status);
  }
} careful;

// These are complete after the runtime has started, and so end before it does.

struct Singleton {
  cudaStream_t s;
  Singleton() { cudaStreamCreate(&s); }
  ~Singleton() { check(cudaStreamDestroy(s)); }
};
cudaStream_t sharedStream() {
  static Singleton one;
  return one.s;
}

struct Late {
  float *p = nullptr;
  ~Late() { check(cudaFree(p)); }
};
static void madeLate() {
  static Late late;
  cudaMalloc(&late.p, 64);
}

struct Local {
  float *p = nullptr;
  ~Local() { check(cudaFree(p)); }
};

int main() {
  openLane();
  Local local;
  cache.reset(new Cache);
  cudaMalloc(&pool.p, 64);
  cudaMalloc(&cache->p, 64);
  cudaMalloc(&finalized.p, 64);
  cudaMalloc(&careless.p, 64);
  cudaMalloc(&careful.p, 64);
  cudaMalloc(&local.p, 64);
  finalized.finalize();
  madeLate();
  cudaStreamSynchronize(sharedStream());
}
