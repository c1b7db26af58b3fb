// A thread's code runs where it is joined.
// REQUIRES: cuda
// RUN: %check=gpu-* %s -- -std=c++20 | %expect %s

#include <future>
#include <pthread.h>
#include <thread>
#include <vector>

static float *grab() {
  float *p;
  cudaMalloc(&p, 256);
  return p;
}

static void *release(void *p) {
  cudaFree(p);
  return nullptr;
}

void inVector() {
  float *p = grab();
  std::vector<std::thread> all;
  all.emplace_back(release, p);
  for (std::thread &next : all)
    next.join();
  // CHECK: :[[@LINE+1]]:{{.*}} warning: {{.*}} [gpu-use-after-free]
  cudaFree(p);
}

void eachItsOwn() {
  std::vector<std::thread> all;
  for (int i = 0; i < 2; ++i)
    all.push_back(std::thread(release, grab()));
  for (std::thread &next : all)
    next.join();
}

void atScopeEnd() {
  float *p = grab();
  { std::jthread worker([p] { cudaFree(p); }); }
  // CHECK: :[[@LINE+1]]:{{.*}} warning: {{.*}} [gpu-use-after-free]
  cudaFree(p);
}

void future() {
  float *p = grab();
  auto done = std::async(std::launch::async, [p] { cudaFree(p); });
  done.get();
  // CHECK: :[[@LINE+1]]:{{.*}} warning: {{.*}} [gpu-use-after-free]
  cudaFree(p);
}

void result() {
  auto made = std::async(grab);
  made.wait();
  cudaFree(made.get());
}

void posix() {
  float *p = grab();
  pthread_t worker;
  pthread_create(&worker, nullptr, release, p);
  pthread_join(worker, nullptr);
  // CHECK: :[[@LINE+1]]:{{.*}} warning: {{.*}} [gpu-use-after-free]
  cudaFree(p);
}
