// The C++ overloads of the runtime API.

#pragma once
#pragma clang system_header

#define __CUDA_RUNTIME_H__

#include "cuda_runtime_api.h"

// The analysis follows these.
static inline cudaExtent make_cudaExtent(size_t w, size_t h, size_t d) {
  cudaExtent e = {w, h, d};
  return e;
}
static inline cudaPos make_cudaPos(size_t x, size_t y, size_t z) {
  cudaPos p = {x, y, z};
  return p;
}
static inline cudaPitchedPtr make_cudaPitchedPtr(void *d, size_t p, size_t xsz,
                                                 size_t ysz) {
  cudaPitchedPtr s = {d, p, xsz, ysz};
  return s;
}

#ifdef __cplusplus
extern "C++" {
#define __GT_ANY template <class T> cudaError_t
template <class T> __GT_API cudaMalloc(T **, size_t);
__GT_ANY cudaMallocAsync(T **, size_t, cudaStream_t);
__GT_ANY cudaMallocAsync(T **, size_t, cudaMemPool_t, cudaStream_t);
__GT_ANY cudaMallocFromPoolAsync(T **, size_t, cudaMemPool_t, cudaStream_t);
__GT_ANY cudaMallocPitch(T **, size_t *, size_t, size_t);
__GT_ANY cudaMallocManaged(T **, size_t, unsigned = 1);
__GT_ANY cudaMallocHost(T **, size_t, unsigned = 0);
__GT_ANY cudaHostAlloc(T **, size_t, unsigned);
__GT_ANY cudaHostGetDevicePointer(T **, void *, unsigned);
__GT_ANY cudaGetSymbolAddress(void **, const T &);
__GT_ANY cudaGetSymbolSize(size_t *, const T &);
__GT_ANY cudaMemcpyToSymbol(const T &, const void *, size_t, size_t = 0,
                            cudaMemcpyKind = cudaMemcpyHostToDevice);
__GT_ANY cudaMemcpyToSymbolAsync(const T &, const void *, size_t, size_t = 0,
                                 cudaMemcpyKind = cudaMemcpyHostToDevice,
                                 __GT_STREAM);
__GT_ANY cudaMemcpyFromSymbol(void *, const T &, size_t, size_t = 0,
                              cudaMemcpyKind = cudaMemcpyDeviceToHost);
__GT_ANY cudaMemcpyFromSymbolAsync(void *, const T &, size_t, size_t = 0,
                                   cudaMemcpyKind = cudaMemcpyDeviceToHost,
                                   __GT_STREAM);
__GT_ANY cudaLaunchKernel(T *, dim3, dim3, void **, size_t = 0, __GT_STREAM);
__GT_ANY cudaLaunchCooperativeKernel(T *, dim3, dim3, void **, size_t = 0,
                                     __GT_STREAM);
#if __cplusplus >= 201103L
template <class... T, class... U>
cudaError_t cudaLaunchKernelEx(const cudaLaunchConfig_t *, void (*)(T...),
                               U &&...);
#endif
__GT_ANY cudaFuncSetAttribute(T *, cudaFuncAttribute, int);
__GT_ANY cudaFuncGetAttributes(cudaFuncAttributes *, T *);
__GT_ANY cudaFuncSetCacheConfig(T *, cudaFuncCache);
__GT_ANY cudaOccupancyMaxActiveBlocksPerMultiprocessor(int *, T, int, size_t);
__GT_ANY cudaOccupancyMaxPotentialBlockSize(int *, int *, T, size_t = 0,
                                            int = 0);
template <class T> cudaChannelFormatDesc cudaCreateChannelDesc();
cudaError_t cudaEventCreate(cudaEvent_t *, unsigned);
cudaError_t cudaGraphInstantiate(cudaGraphExec_t *, cudaGraph_t,
                                 cudaGraphNode_t *, char *, size_t);
}
#endif
