// REQUIRES: cuda
// RUN: %check=gpu-host-memory-on-device %s -- | %expect %s
// RUN: %check=gpu-host-memory-on-device --strict %s -- | %expect %s --check-prefixes=CHECK,STRICT
// RUN: %check=gpu-host-memory-on-device --memory-model=unified %s -- | count 0

#include "Inputs/launcher.h"
#include <memory>
#include <vector>

__global__ void fill(float *out) { out[threadIdx.x] = 1; }
float global[32];

void arguments(float *unknown) {
  float local[32];
  fill<<<1, 32>>>(local);
  // CHECK: :[[@LINE-1]]:{{.*}} warning: 'local' points to host stack memory, which kernel 'fill' cannot reach on the device [gpu-host-memory-on-device]
  // CHECK: note: device code writes it here
  // CHECK: :[[@LINE-4]]:{{.*}} note: 'local' is declared here
  fill<<<1, 32>>>(global);
  // CHECK: :[[@LINE-1]]:{{.*}} warning: 'global' points to host global memory
  std::vector<float> v(32);
  fill<<<1, 16>>>(v.data() + 16);
  // CHECK: :[[@LINE-1]]:{{.*}} warning: 'v.data() + 16' points to host heap memory
  // CHECK: :[[@LINE-3]]:{{.*}} note: 'v' is allocated here, by 'std::vector'
  auto owner = std::make_unique<float[]>(32);
  fill<<<1, 32>>>(owner.get());
  // CHECK: :[[@LINE-1]]:{{.*}} warning: 'owner.get()' points to host heap memory
  fill<<<1, 32>>>(unknown);
}

static void launch(float *data) {
  void *list[] = {&data};
  cudaLaunchKernel((void *)fill, 1, 32, list);
  // CHECK: :[[@LINE-1]]:{{.*}} warning: {{.*}} points to host heap memory
  // CHECK: note: 'launch' is called here
}
void throughHelper() { launch(new float[32]); }

__global__ void byReference(const int &n, int *out) { *out = n; }
void reference(int *out) {
  int n = 1;
  byReference<<<1, 1>>>(n, out);
  // CHECK: :[[@LINE-1]]:{{.*}} warning: 'n' is passed by reference and is in host stack memory
}

struct Scale {
  const float *factors;
  __device__ float operator()(int i) const { return factors[i]; }
};
template <class F> __global__ void each(F f) { f(threadIdx.x); }
void functor() {
  float factors[32] = {};
  each<<<1, 32>>>(Scale{factors});
  // CHECK: :[[@LINE-1]]:{{.*}} warning: member 'factors' points to host stack memory
}

struct Solver {
  float *data;
  void step() {
    each<<<1, 32>>>([=] __device__(int i) { data[i] = 0; });
    // CHECK: :[[@LINE-1]]:{{.*}} warning: the lambda captures 'this', which points to host stack memory
  }
  void stepOnACopy() {
    each<<<1, 32>>>([*this] __device__(int i) { data[i] = 0; });
  }
};
void implicitThis(float *d) {
  Solver s{d};
  s.step();
  s.stepOnACopy();
}


void launcherOutOfSight() {
  float *h = (float *)malloc(128);
  forall(32, [=] __device__(int i) { h[i] = 0; });
  // CHECK: :[[@LINE-1]]:{{.*}} warning: captured 'h' points to host heap memory
}

__global__ void elsewhere(float *);
void kernelOutOfSight() {
  float local[32];
  elsewhere<<<1, 32>>>(local);
  // STRICT: :[[@LINE-1]]:{{.*}} warning: 'local' points to host stack memory
}

// Left alone.

__managed__ float managedGlobal[32];
void reachable() {
  float *pinned, *managed, *registered = new float[32];
  cudaMallocHost(&pinned, 128);
  cudaMallocManaged(&managed, 128);
  cudaHostRegister(registered, 128, cudaHostRegisterDefault);
  fill<<<1, 32>>>(pinned);
  fill<<<1, 32>>>(managed);
  fill<<<1, 32>>>(registered);
  fill<<<1, 32>>>(managedGlobal);
}

struct Managed {
  void *operator new(size_t bytes) {
    void *p;
    cudaMallocManaged(&p, bytes);
    return p;
  }
};
struct Particle : Managed {
  float x;
};
__global__ void move(Particle *p) { p->x = 1; }
void managedNew() { move<<<1, 1>>>(new Particle); }

template <class T> struct ManagedAllocator {
  using value_type = T;
  T *allocate(size_t n) {
    T *p;
    cudaMallocManaged(&p, n * sizeof(T));
    return p;
  }
  void deallocate(T *p, size_t) { cudaFree(p); }
};
void managedVector() {
  std::vector<float, ManagedAllocator<float>> v(32);
  fill<<<1, 32>>>(v.data());
}

struct Mirror {
  float *host, *device;
};
__global__ void usesOneSide(Mirror m, float *tag, bool follow) {
  m.device[0] = tag != nullptr;
  if (follow)
    tag[0] = 1;
}
void neverFollowed(float *d) {
  float local[1];
  usesOneSide<<<1, 1>>>({local, d}, local, false);
}

void chosenByFlag(bool onGpu) {
  float *p;
  if (onGpu)
    cudaMalloc(&p, 128);
  else
    p = new float[32];
  if (onGpu)
    fill<<<1, 32>>>(p);
}

__global__ void lambdaOnTheDevice(float *out) {
  float own = 2;
  [&] { out[threadIdx.x] = own; }();
}
void launchIt(float *d) { lambdaOnTheDevice<<<1, 32>>>(d); }

// The threads choose between two pointers.
__global__ void either(const float *low, const float *high, float *out) {
  const float *row = threadIdx.x < 16 ? low : high;
  out[threadIdx.x] = row[threadIdx.x];
}
void choose(float *device) {
  float host[32];
  either<<<1, 32>>>(device, host, device);
  // CHECK: :[[@LINE-1]]:{{.*}} warning: 'host' points to host stack memory
}
