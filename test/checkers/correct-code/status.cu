// REQUIRES: cuda
// RUN: %check='gpu-*' %s -- | %expect %s

// Where code out of sight tests the status, the early exit is the path on which nothing was allocated.

#include <stdexcept>

bool failed(cudaError_t);
int report(int code, const char *file, int line);
struct Status {
  Status(cudaError_t);
  bool ok() const;
};
struct Log {
  virtual bool check(cudaError_t) = 0;
};
const char *describe(cudaError_t);

int savedFirst(void **out) {
  void *d;
  cudaError_t status = cudaMalloc(&d, 64);
  if (failed(status))
    return -1;
  *out = d;
  return 0;
}

#define TRY(call) \
  if (int code = report(call, __FILE__, __LINE__)) \
  return code
int inMacro() {
  void *d;
  TRY(cudaMallocHost(&d, 64));
  return cudaFreeHost(d);
}

void *inObject() {
  void *d;
  Status status = cudaMallocManaged(&d, 64);
  if (!status.ok())
    throw std::runtime_error("no memory");
  return d;
}

void *byVirtualCall(Log &log) {
  void *d;
  return log.check(cudaMalloc(&d, 64)) ? d : nullptr;
}

void *byFunctionPointer(bool (*good)(cudaError_t)) {
  void *d;
  if (!good(cudaMalloc(&d, 64)))
    return nullptr;
  return d;
}

void *asText() {
  void *d;
  if (const char *problem = describe(cudaMalloc(&d, 64)))
    throw std::runtime_error(problem);
  return d;
}

void *fromLastError() {
  void *d;
  cudaMalloc(&d, 64);
  if (failed(cudaGetLastError()))
    return nullptr;
  return d;
}

void *retried() {
  void *d;
  if (failed(cudaMalloc(&d, 1 << 30)) && failed(cudaMalloc(&d, 1 << 20)))
    return nullptr;
  return d;
}

void onlyLogged() {
  void *d;
  describe(cudaMalloc(&d, 64));
  // CHECK: :[[@LINE-1]]:{{.*}} warning: the device memory of 'd' is never freed
}
