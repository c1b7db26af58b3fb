// Handlers, failed GPU calls and backward jumps are followed.
// REQUIRES: cuda
// RUN: %check=gpu-* %s -- | %expect %s

#include <stdexcept>

#define TRY(call) if ((call) != cudaSuccess) throw std::runtime_error(#call)

struct Owner {
  float *p = nullptr;
  ~Owner() { cudaFree(p); }
};

void handlerFreesAgain(bool bad) {
  float *p;
  cudaMalloc(&p, 64);
  try {
    cudaFree(p);
    if (bad)
      throw 1;
  } catch (int) {
    // CHECK: :[[@LINE+1]]:{{.*}} warning: {{.*}} [gpu-use-after-free]
    cudaFree(p);
  }
}

void handlerFreesOnce(bool bad) {
  float *p;
  cudaMalloc(&p, 64);
  try {
    if (bad)
      throw 1;
    cudaFree(p);
  } catch (int) {
    cudaFree(p);
  }
}

void unwindingFrees(bool bad) {
  float *p;
  cudaMalloc(&p, 64);
  try {
    Owner own{p};
    if (bad)
      throw std::runtime_error("bad");
  } catch (const std::exception &) {
    // CHECK: :[[@LINE+1]]:{{.*}} warning: {{.*}} [gpu-use-after-free]
    cudaMemset(p, 0, 64);
  }
}

void otherHandler(bool bad) {
  float *p;
  cudaMalloc(&p, 64);
  try {
    cudaFree(p);
    if (bad)
      throw std::runtime_error("bad");
  } catch (int) {
    cudaFree(p);
  } catch (...) {
  }
}

void rollsBack(const float *host) {
  float *a = nullptr, *b = nullptr;
  try {
    TRY(cudaMalloc(&a, 64));
    TRY(cudaMalloc(&b, 64));
    TRY(cudaMemcpy(a, host, 64, cudaMemcpyHostToDevice));
  } catch (...) {
    cudaFree(a);
    cudaFree(b);
    throw;
  }
  cudaFree(a);
  cudaFree(b);
}

int failureFreesTwice(const float *host) {
  float *p;
  if (cudaMalloc(&p, 64) != cudaSuccess)
    return 1;
  if (cudaMemcpy(p, host, 64, cudaMemcpyHostToDevice) != cudaSuccess)
    cudaFree(p);
  // CHECK: :[[@LINE+1]]:{{.*}} warning: {{.*}} [gpu-use-after-free]
  cudaFree(p);
  return 0;
}

int cleansUpByLabel(const float *host) {
  float *a, *b;
  int status = 1;
  if (cudaMalloc(&a, 64))
    goto none;
  if (cudaMalloc(&b, 64))
    goto one;
  status = cudaMemcpy(b, host, 64, cudaMemcpyHostToDevice);
  cudaFree(b);
one:
  cudaFree(a);
none:
  return status;
}

void fallsBackToHost() {
  float *p;
  bool pinned = true;
  if (cudaMallocHost(&p, 64) != cudaSuccess) {
    p = (float *)malloc(64);
    pinned = false;
  }
  p[0] = 1;
  if (pinned)
    cudaFreeHost(p);
  else
    free(p);
}

void jumpsBack() {
  float *p;
  int tries = 0;
  cudaMalloc(&p, 64);
again:
  // CHECK: :[[@LINE+1]]:{{.*}} warning: {{.*}} [gpu-use-after-free]
  cudaFree(p);
  if (++tries < 2)
    goto again;
}

void retries(size_t bytes) {
  float *p;
retry:
  if (cudaMalloc(&p, bytes) != cudaSuccess) {
    bytes /= 2;
    goto retry;
  }
  cudaMemset(p, 0, bytes);
  cudaFree(p);
}

void asksForNothing(int n) {
  float *p;
  cudaMalloc(&p, n * sizeof(float));
  if (n == 0)
    return;
  cudaFree(p);
}

int isSettled();

void startsOver(size_t bytes) {
  float *p;
again:
  // CHECK: :[[@LINE+1]]:{{.*}} warning: {{.*}} [gpu-leak]
  cudaMalloc(&p, bytes);
  int settled = isSettled();
  if (!settled)
    goto again;
  cudaFree(p);
}

void replaces(bool large) {
  float *p;
  // CHECK: :[[@LINE+1]]:{{.*}} warning: {{.*}} [gpu-leak]
  cudaMalloc(&p, 256);
  if (large)
    cudaMalloc(&p, 1024);
  cudaFree(p);
}

void replacesAndKeeps(bool large) {
  float *p, *first;
  cudaMalloc(&p, 256);
  first = p;
  if (large)
    cudaMalloc(&p, 1024);
  cudaFree(p);
  if (first != p)
    cudaFree(first);
}

static void passesOn(float *p, int n) {
  try {
    if (n < 0)
      throw std::runtime_error("negative");
  } catch (...) {
    cudaFree(p);
    throw;
  }
}

void catchesAgain(int n) {
  float *p;
  cudaMalloc(&p, 256);
  try {
    passesOn(p, n);
  } catch (const std::exception &) {
  }
  // CHECK: :[[@LINE+1]]:{{.*}} warning: {{.*}} [gpu-use-after-free]
  cudaFree(p);
}
