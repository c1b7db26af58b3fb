// What one iteration of a loop does not show: the others have stored values too.
// REQUIRES: cuda
// RUN: %check=gpu-* %s -- | %expect %s

#include <cstdio>
#include <cstdlib>
#include <cstring>
#include <vector>

__global__ void nothing() {}

struct Options {
  int count = 0, rounds = 0, block = 0;
};
static void readPairs(Options &o) {
  for (int key, value; scanf("%d %d", &key, &value) == 2;)
    if (key == 1)
      o.count = value;
    else if (key == 2)
      o.rounds = value;
}
void fromAFile() {
  Options o;
  readPairs(o);
  for (int i = 0; i < o.rounds; ++i)
    nothing<<<(o.count + 255) / 256, 256>>>();
}
void fromArguments(int argc, char **argv) {
  Options o;
  for (int i = 1; i + 1 < argc; i += 2)
    if (!strcmp(argv[i], "-n"))
      o.count = atoi(argv[i + 1]);
    else if (!strcmp(argv[i], "-b"))
      o.block = atoi(argv[i + 1]);
  if (o.count > 0)
    nothing<<<o.count, o.block>>>();
}
void intoAnArray(const char *keys, const int *values, int count) {
  int sizes[2] = {0, 0};
  for (int i = 0; i < count; ++i)
    switch (keys[i]) {
    case 'g': sizes[0] = values[i]; break;
    case 'b': sizes[1] = values[i]; break;
    }
  if (sizes[0] > 0)
    nothing<<<sizes[0], sizes[1]>>>();
}

struct Layer {
  bool onGpu = false;
  float first(const float *p) const { return onGpu ? 0 : p[0]; }
};
static float firstOnDevice(const Layer &layer) {
  float *d;
  cudaMalloc(&d, sizeof(float));
  const float result = layer.first(d);
  cudaFree(d);
  return result;
}
float throughAVector() {
  Layer a, b, c, d, e, f;
  std::vector<Layer *> all = {&a, &b, &c, &d, &e, &f};
  for (Layer *next : all)
    next->onGpu = true;
  return firstOnDevice(f);
}
float throughAnArray() {
  Layer a, b, c, d, e;
  Layer *all[] = {&a, &b, &c, &d, &e};
  for (int i = 0; i < 5; ++i)
    all[i]->onGpu = true;
  return firstOnDevice(c);
}
struct Buffer {
  float *data = nullptr;
};
__global__ void clear(float *p) { *p = 0; }
void allocatesForEach() {
  Buffer a, b, c, d, e;
  Buffer *all[] = {&a, &b, &c, &d, &e};
  for (Buffer *next : all)
    cudaMalloc(&next->data, sizeof(float));
  clear<<<1, 1>>>(b.data);
  for (Buffer *next : all)
    cudaFree(next->data);
}

__global__ void copyOne(const float *from, float *to) { *to = *from; }
struct Step {
  virtual void prepare() = 0;
};
struct Idle : Step {
  void prepare() override {}
};
struct Copying : Step {
  float *in, *out;
  Copying() {
    cudaMalloc(&in, sizeof(float));
    cudaMalloc(&out, sizeof(float));
  }
  void prepare() override { cudaMemset(in, 0, sizeof(float)); }
};
void byVirtualCalls() {
  Copying *last = new Copying;
  Step *all[] = {new Idle, new Idle, new Idle, new Idle, last};
  for (Step *next : all)
    next->prepare();
  copyOne<<<1, 1>>>(last->in, last->out);
}
