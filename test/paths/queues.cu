// Pointers are followed through queues, lists, algorithms and tables that grow.
// REQUIRES: cuda
// RUN: %check=gpu-* %s -- -std=c++17 | %expect %s

#include <algorithm>
#include <deque>
#include <list>
#include <queue>
#include <stack>
#include <tuple>
#include <vector>

static float *grab(size_t bytes = 256) {
  float *p;
  cudaMalloc(&p, bytes);
  return p;
}

void drained() {
  std::deque<float *> all;
  float *p = grab();
  all.push_back(p);
  for (; !all.empty(); all.pop_front())
    cudaFree(all.front());
  // CHECK: :[[@LINE+1]]:{{.*}} warning: {{.*}} [gpu-use-after-free]
  cudaFree(p);
}

void inOrder() {
  std::queue<float *> first;
  std::stack<float *> last;
  float *a = grab(), *b = grab();
  first.push(a), first.push(b), last.push(a), last.emplace(b);
  cudaFree(first.front());
  cudaFree(last.top());
  last.pop();
  // CHECK: :[[@LINE+1]]:{{.*}} warning: {{.*}} [gpu-use-after-free]
  cudaFree(last.top());
}

void spliced() {
  std::list<float *> a, b;
  a.push_back(grab());
  a.push_front(grab());
  b.splice(b.end(), a);
  for (float *p : a)
    cudaFree(p);
  for (float *p : b)
    cudaFree(p);
}

struct Node { float *data; Node *next; };

void linked() {
  Node tail = {grab(), nullptr}, head = {grab(), &tail};
  for (Node *n = &head; n; n = n->next)
    cudaFree(n->data);
  // CHECK: :[[@LINE+1]]:{{.*}} warning: {{.*}} [gpu-use-after-free]
  cudaFree(tail.data);
}

void transformed() {
  size_t sizes[] = {256, 512};
  float *made[2], *copies[2];
  std::transform(sizes, sizes + 2, made, [](size_t bytes) { return grab(bytes); });
  std::copy(made, made + 2, copies);
  cudaMemset(copies[1], 0, 512);
  // CHECK: :[[@LINE+1]]:{{.*}} warning: {{.*}} [gpu-out-of-bounds]
  cudaMemset(copies[0], 0, 512);
  std::for_each(made, made + 2, cudaFree);
}

struct Block { float *data; bool used; };

void found() {
  float *a = grab(), *b = grab();
  std::vector<Block> all;
  all.push_back({a, true});
  all.push_back({b, false});
  auto spare = std::find_if(all.begin(), all.end(), [](const Block &next) { return !next.used; });
  if (spare != all.end())
    cudaFree(spare->data);
  cudaFree(a);
  // CHECK: :[[@LINE+1]]:{{.*}} warning: {{.*}} [gpu-use-after-free]
  cudaFree(b);
}

void applied() {
  float *a = grab(), *b = grab();
  std::apply([](auto... p) { (cudaFree(p), ...); }, std::make_tuple(a, b));
  // CHECK: :[[@LINE+1]]:{{.*}} warning: {{.*}} [gpu-use-after-free]
  cudaFree(b);
}

void grown() {
  float *old[6] = {grab()}, *rows[7];
  for (int i = 0; i < 6; ++i)
    rows[i] = old[i];
  cudaFree(rows[0]);
  // CHECK: :[[@LINE+1]]:{{.*}} warning: {{.*}} [gpu-use-after-free]
  cudaFree(old[0]);
}
