// REQUIRES: cuda
// RUN: %check='gpu-*' %s -- -std=c++17 | %expect %s

// The standard library's owners use the program's own operators, allocators and deleters.

#include <cstdlib>
#include <functional>
#include <memory>
#include <vector>

struct Unified {
  static void *operator new(size_t bytes) {
    void *block = nullptr;
    cudaMallocManaged(&block, bytes);
    return block;
  }
  static void *operator new[](size_t bytes) { return operator new(bytes); }
  static void operator delete(void *block) { cudaFree(block); }
  static void operator delete[](void *block) { cudaFree(block); }
};
struct Particle : Unified {
  float mass;
};
__global__ void weigh(Particle *p) { p[threadIdx.x].mass = 1; }
__global__ void fill(float *x) { x[threadIdx.x] = 1; }

float madeUnique() {
  auto p = std::make_unique<Particle>();
  weigh<<<1, 1>>>(p.get());
  cudaDeviceSynchronize();
  return p->mass;
}

float madeUniqueArray() {
  auto p = std::make_unique<Particle[]>(8);
  weigh<<<1, 8>>>(p.get());
  cudaDeviceSynchronize();
  return p[7].mass;
}

void sharedFromNew() {
  std::shared_ptr<Particle> p(new Particle);
  auto second = p;
  p.reset(new Particle);
  weigh<<<1, 1>>>(second.get());
  cudaDeviceSynchronize();
}

void vectorOfOwners() {
  std::vector<std::unique_ptr<Particle>> all;
  all.push_back(std::make_unique<Particle>());
  all.emplace_back(new Particle);
  weigh<<<1, 1>>>(all[1].get());
  cudaDeviceSynchronize();
}

template <class T> struct Pooled {
  using value_type = T;
  Pooled() = default;
  template <class U> Pooled(const Pooled<U> &) {}
  T *allocate(size_t n) {
    T *block;
    cudaMallocManaged(&block, n * sizeof(T));
    return block;
  }
  void deallocate(T *block, size_t) { cudaFree(block); }
  template <class U> bool operator==(const Pooled<U> &) const { return true; }
  template <class U> bool operator!=(const Pooled<U> &) const { return false; }
};

float ownAllocator() {
  std::vector<float, Pooled<float>> v(8);
  v.resize(32);
  fill<<<1, 32>>>(v.data());
  cudaDeviceSynchronize();
  return v.back();
}

void allocatedShared() {
  auto p = std::allocate_shared<float>(Pooled<float>());
  fill<<<1, 1>>>(p.get());
  cudaDeviceSynchronize();
}

void deleterIsFunction() {
  float *a, *b;
  cudaMallocHost(&a, 32 * sizeof(float));
  cudaMalloc(&b, 32 * sizeof(float));
  std::unique_ptr<float[], cudaError_t (*)(void *)> first(a, cudaFreeHost), second(b, cudaFree);
  std::swap(first, second);
}

void deleterIsErased(bool locked) {
  float *raw;
  std::function<void(float *)> drop;
  if (locked) {
    cudaMallocHost(&raw, 32 * sizeof(float));
    drop = [](float *p) { cudaFreeHost(p); };
  } else {
    raw = new float[32];
    drop = [](float *p) { delete[] p; };
  }
  std::unique_ptr<float, std::function<void(float *)>> owner(raw, drop);
}

void deleterCaptures(bool locked) {
  void *raw;
  if (locked)
    cudaMallocHost(&raw, 64);
  else
    raw = malloc(64);
  std::shared_ptr<void> owner(raw, [locked](void *p) { locked ? (void)cudaFreeHost(p) : free(p); });
}

void deleterDoesNothing() {
  float *d;
  cudaMalloc(&d, 32 * sizeof(float));
  { std::shared_ptr<float> view(d, [](float *) {}); }
  fill<<<1, 32>>>(d);
  cudaFree(d);
}

struct Handle {
  float x;
};
template <> struct std::default_delete<Handle> {
  void operator()(Handle *p) const { cudaFree(p); }
};
void specializedDefault() {
  Handle *h;
  cudaMalloc(&h, sizeof *h);
  std::unique_ptr<Handle> owner(h);
}

struct Release {
  bool locked = false;
  void operator()(void *p) const { locked ? cudaFreeHost(p) : cudaFree(p); }
};

void deleterSetLater() {
  void *raw;
  cudaMallocHost(&raw, 64);
  std::unique_ptr<void, Release> owner(raw);
  owner.get_deleter().locked = true;
}

void vectorSkipsClassNew() {
  std::vector<Particle> v(8);
  weigh<<<1, 8>>>(v.data());
  // CHECK: :[[@LINE-1]]:{{.*}} warning: 'v.data()' points to host heap memory
  cudaDeviceSynchronize();
}

void defaultDeleter() {
  float *d;
  cudaMalloc(&d, 32 * sizeof(float));
  std::unique_ptr<float> owner(d);
}
// CHECK: :[[@LINE-1]]:{{.*}} warning: 'delete' is given 'd', which comes from 'cudaMalloc'
