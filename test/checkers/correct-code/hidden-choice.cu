// REQUIRES: cuda
// RUN: %check='gpu-*' %s -- -std=c++17 | %expect %s

// An arm chosen by something that cannot be followed is not known to run.

#include <cstdlib>
#include <cstring>
#include <map>
#include <unordered_set>

enum class Space : unsigned char { Heap, Locked, Gpu };
static std::map<void *, Space> spaces;

static void *obtain(size_t bytes, Space space) {
  void *p = nullptr;
  switch (space) {
  case Space::Heap: p = malloc(bytes); break;
  case Space::Locked: cudaMallocHost(&p, bytes); break;
  case Space::Gpu: cudaMalloc(&p, bytes); break;
  }
  spaces[p] = space;
  return p;
}

static void giveBack(void *p) {
  switch (spaces.at(p)) {
  case Space::Heap: free(p); break;
  case Space::Locked: cudaFreeHost(p); break;
  case Space::Gpu: cudaFree(p); break;
  }
  spaces.erase(p);
}

void switchOnMap() {
  void *a = obtain(64, Space::Heap), *b = obtain(64, Space::Gpu);
  giveBack(a);
  giveBack(b);
}

void iteratorIntoMap() {
  void *p = obtain(64, Space::Locked);
  auto it = spaces.find(p);
  const bool locked = it != spaces.end() && it->second == Space::Locked;
  if (!locked) {
    free(p);
    return;
  }
  cudaFreeHost(p);
}

float countInSet() {
  std::unordered_set<const void *> resident;
  float *p, value;
  cudaMalloc(&p, sizeof *p);
  cudaMemset(p, 0, sizeof *p);
  resident.insert(p);
  if (resident.count(p))
    cudaMemcpy(&value, p, sizeof value, cudaMemcpyDeviceToHost);
  else
    value = *p;
  cudaFree(p);
  return value;
}

static void upload(void *to, const void *from, size_t bytes) {
  cudaPointerAttributes about{};
  cudaPointerGetAttributes(&about, from);
  cudaMemcpy(to, from, bytes, about.type == cudaMemoryTypeDevice ? cudaMemcpyDeviceToDevice : cudaMemcpyHostToDevice);
}

void kindFromAttributes() {
  char text[64] = {}, *a, *b;
  cudaMalloc(&a, 64);
  cudaMalloc(&b, 64);
  upload(a, text, 64);
  upload(b, a, 64);
  cudaFree(a);
  cudaFree(b);
}

static void clear(void *p, size_t bytes) {
  cudaPointerAttributes about;
  cudaPointerGetAttributes(&about, p);
  if (about.hostPointer || !about.devicePointer)
    memset(p, 0, bytes);
  else
    cudaMemset(p, 0, bytes);
}

void hostPointerAttribute() {
  void *d;
  cudaMalloc(&d, 64);
  clear(d, 64);
  cudaFree(d);
}

struct Packed {
  void *data;
  Space space : 2;
  bool borrowed : 1;
  Packed(void *data, Space space, bool borrowed) : data(data), space(space), borrowed(borrowed) {}
  ~Packed() {
    if (borrowed)
      return;
    if (space == Space::Gpu)
      cudaFree(data);
    else
      free(data);
  }
};

void bitFields() {
  void *d;
  cudaMalloc(&d, 64);
  Packed owner(d, Space::Gpu, false), view(d, Space::Gpu, true), heap(malloc(8), Space::Heap, false);
}

void maskOfFlags(unsigned options) {
  void *p;
  if (options & 4)
    cudaMallocHost(&p, 64);
  else
    p = malloc(64);
  options |= 1;
  if ((options >> 2) & 1)
    cudaFreeHost(p);
  else
    free(p);
}

bool wantsPinned();
void askedTwice() {
  void *p;
  if (wantsPinned())
    cudaMallocHost(&p, 64);
  else
    p = malloc(64);
  if (wantsPinned())
    cudaFreeHost(p);
  else
    free(p);
}

void namedMode(const char *mode) {
  void *p;
  if (!strcmp(mode, "pinned"))
    cudaMallocHost(&p, 64);
  else
    p = malloc(64);
  if (!strcmp(mode, "pinned"))
    cudaFreeHost(p);
  else
    free(p);
}

void wrongAfterLookup(std::unordered_set<void *> &seen, int &hits) {
  void *p;
  cudaMallocHost(&p, 64);
  if (seen.count(p))
    ++hits;
  free(p);
  // CHECK: :[[@LINE-1]]:{{.*}} warning: 'free' is given 'p', which comes from 'cudaMallocHost'
}
