// Memory that a variable of `main` holds to the end is no leak, however it is held.
// REQUIRES: cuda
// RUN: %check=gpu-* %s -- | %expect %s
#include <vector>

struct Tables { float *a, *b; };
static Tables upload() { Tables t; cudaMalloc(&t.a, 64); cudaMalloc(&t.b, 64); return t; }
static void use(Tables t) { cudaMemset(t.a, 0, 64); }
static std::vector<float *> layers() {
  std::vector<float *> all;
  float *out;
  cudaMallocHost(&out, 64);
  all.push_back(out);
  return all;
}
struct Node { float *data; };
struct Owner { Node *node = new Node; ~Owner() { delete node; } };

int main() {
  Tables t = upload();
  use(t);
  std::vector<float *> kept = layers();
  Owner owner;
  cudaMalloc(&owner.node->data, 64);
  {
    std::vector<float *> lost = layers();
    // CHECK: :[[@LINE-1]]:{{.*}} warning: the pinned host memory of {{.*}} is never freed
  }
  return 0;
}
