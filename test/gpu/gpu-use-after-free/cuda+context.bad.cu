#include "../common.h"
#include <cuda.h>

int main() {
  CUcontext context;
  CUdeviceptr d;
  cuInit(0);
  cuCtxCreate(&context, nullptr, 0, 0);
  cuMemAlloc(&d, 256);
  cuCtxDestroy(context);
  const CUresult freed = cuMemFree(d);
  return verdict(freed == CUDA_SUCCESS);
}
