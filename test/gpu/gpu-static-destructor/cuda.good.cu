#include "../common.h"

struct Scratch {
  float *p = nullptr;
  void release() {
    if (p)
      CHECK(cudaFree(p));
    p = nullptr;
  }
  ~Scratch() { release(); }
} scratch;

int main() {
  CHECK(cudaMalloc(&scratch.p, 64 * sizeof(float)));
  scratch.release();
  return verdict(1);
}
