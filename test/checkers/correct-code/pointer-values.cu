// REQUIRES: cuda
// RUN: %check='gpu-*' %s -- -std=c++17 | %expect %s

// A pointer that is only compared, printed, hashed or stored is not followed.

#include <algorithm>
#include <cstdint>
#include <cstdio>
#include <cstring>
#include <functional>
#include <iostream>
#include <map>
#include <memory>
#include <sstream>
#include <utility>
#include <vector>

template <class T> static T *device() {
  T *d;
  cudaMalloc(&d, 64 * sizeof(T));
  return d;
}

void algorithms(std::vector<float *> &all) {
  float *d = device<float>(), *e = device<float>();
  std::fill(all.begin(), all.end(), d);
  std::fill_n(all.begin(), 1, e);
  std::replace(all.begin(), all.end(), d, e);
  if (std::count(all.begin(), all.end(), d) || std::binary_search(all.begin(), all.end(), d))
    all.insert(std::lower_bound(all.begin(), all.end(), d), d);
  all.erase(std::remove(all.begin(), all.end(), e), all.end());
  cudaFree(e);
}

size_t ordered() {
  float *d = device<float>(), *e = device<float>();
  size_t key = std::hash<float *>()(d) + std::less<>()(d, e) + std::distance(d, std::next(d, 4));
  key += (uintptr_t)std::min(d, e) + (uintptr_t)std::clamp(e, d, d + 8);
  std::swap(d, e);
  cudaFree(std::exchange(d, nullptr));
  cudaFree(e);
  return key;
}

void printed(FILE *log, char *line, int width) {
  char *d = device<char>();
  fprintf(log, "%s: %*p 100%%s\n", "block", width, d);
  sprintf(line, "%2$s %1$p", d, "block");
  std::ostringstream text;
  text << static_cast<void *>(d);
  cudaFree(d);
  printf("freed %p\n", d);
}

void streamed() {
  float *d = device<float>();
  std::cout << d << std::endl;
  cudaFree(d);
}

void formatFromCaller(char *line, const char *format) {
  float *d = device<float>();
  snprintf(line, 32, format, d);
  cudaFree(d);
}

void stored(std::map<void *, size_t> &sizes, char *packet) {
  float *d = device<float>();
  sizes.emplace(d, 64);
  memcpy(packet, &d, sizeof d);
  cudaFree(d);
  sizes.erase(d);
}

bool aligned() {
  void *d = device<char>(), *cursor = d;
  size_t room = 64;
  bool fits = std::align(16, 16, cursor, room);
  cudaFree(d);
  return fits;
}

void vectorOfAddresses() {
  float *d = device<float>();
  std::vector<float *> same(4, d), pair{d, d + 32};
  same.assign(2, d);
  same.resize(8, d);
  cudaFree(d);
}

__global__ void differ(const float *a, const float *b, bool *out) {
  printf("%p\n", a);
  *out = a != b;
}
void comparedInKernel(bool *out) {
  float a[4], b[4];
  differ<<<1, 1>>>(a, b, out);
  cudaDeviceSynchronize();
}

bool searchedAsRange() {
  float *d = device<float>();
  bool found = std::find(d, d + 64, 1.f) != d + 64;
  // CHECK: :[[@LINE-1]]:{{.*}} warning: 'std::find' runs on the host and uses 'd'
  cudaFree(d);
  return found;
}
