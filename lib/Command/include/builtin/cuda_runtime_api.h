// The C functions of the runtime API.

#pragma once
#pragma clang system_header

#define __CUDA_RUNTIME_API_H__

#include "driver_types.h"

#define __GT_STREAM cudaStream_t stream __GT_OR(0)
// With dynamic parallelism, device code calls some of them too.
#define __GT_API __GT_BOTH cudaError_t

#ifdef __cplusplus
extern "C" {
#endif

__GT_API cudaMalloc(void **, size_t);
__GT_API cudaFree(void *);
cudaError_t cudaMallocAsync(void **, size_t, cudaStream_t);
cudaError_t cudaMallocFromPoolAsync(void **, size_t, cudaMemPool_t,
                                    cudaStream_t);
cudaError_t cudaMallocPitch(void **, size_t *, size_t, size_t);
cudaError_t cudaMalloc3D(cudaPitchedPtr *, cudaExtent);
cudaError_t cudaMallocManaged(void **, size_t, unsigned __GT_OR(1));
cudaError_t cudaMallocHost(void **, size_t);
cudaError_t cudaHostAlloc(void **, size_t, unsigned);
cudaError_t cudaFreeAsync(void *, cudaStream_t);
cudaError_t cudaFreeHost(void *);
cudaError_t cudaHostRegister(void *, size_t, unsigned);
cudaError_t cudaHostUnregister(void *);
cudaError_t cudaHostGetDevicePointer(void **, void *, unsigned);
cudaError_t cudaHostGetFlags(unsigned *, void *);
cudaError_t cudaGetSymbolAddress(void **, const void *);
cudaError_t cudaGetSymbolSize(size_t *, const void *);
cudaError_t cudaMemGetInfo(size_t *, size_t *);
cudaError_t cudaPointerGetAttributes(cudaPointerAttributes *, const void *);
cudaError_t cudaMemPrefetchAsync(const void *, size_t, cudaMemLocation,
                                 unsigned, __GT_STREAM);
cudaError_t cudaMemAdvise(const void *, size_t, cudaMemoryAdvise,
                          cudaMemLocation);
cudaError_t cudaStreamAttachMemAsync(cudaStream_t, void *, size_t __GT_OR(0),
                                     unsigned __GT_OR(4));
cudaError_t cudaDeviceGetDefaultMemPool(cudaMemPool_t *, int);
cudaError_t cudaMemPoolSetAttribute(cudaMemPool_t, cudaMemPoolAttr, void *);

#define __GT_COPY(Name, ...)                                                   \
  cudaError_t Name(__VA_ARGS__);                                               \
  __GT_API Name##Async(__VA_ARGS__, __GT_STREAM)
__GT_COPY(cudaMemcpy, void *, const void *, size_t, cudaMemcpyKind);
__GT_COPY(cudaMemcpyPeer, void *, int, const void *, int, size_t);
__GT_COPY(cudaMemcpy2D, void *, size_t, const void *, size_t, size_t, size_t,
          cudaMemcpyKind);
__GT_COPY(cudaMemcpy3D, const cudaMemcpy3DParms *);
__GT_COPY(cudaMemcpyToSymbol, const void *, const void *, size_t,
          size_t __GT_OR(0), cudaMemcpyKind __GT_OR(cudaMemcpyHostToDevice));
__GT_COPY(cudaMemcpyFromSymbol, void *, const void *, size_t, size_t __GT_OR(0),
          cudaMemcpyKind __GT_OR(cudaMemcpyDeviceToHost));
__GT_COPY(cudaMemcpyToArray, cudaArray_t, size_t, size_t, const void *, size_t,
          cudaMemcpyKind);
__GT_COPY(cudaMemcpyFromArray, void *, cudaArray_const_t, size_t, size_t,
          size_t, cudaMemcpyKind);
__GT_COPY(cudaMemcpy2DToArray, cudaArray_t, size_t, size_t, const void *,
          size_t, size_t, size_t, cudaMemcpyKind);
__GT_COPY(cudaMemcpy2DFromArray, void *, size_t, cudaArray_const_t, size_t,
          size_t, size_t, size_t, cudaMemcpyKind);
__GT_COPY(cudaMemset, void *, int, size_t);
__GT_COPY(cudaMemset2D, void *, size_t, int, size_t, size_t);
__GT_COPY(cudaMemset3D, cudaPitchedPtr, int, cudaExtent);

cudaError_t cudaStreamCreate(cudaStream_t *);
__GT_API cudaStreamCreateWithFlags(cudaStream_t *, unsigned);
cudaError_t cudaStreamCreateWithPriority(cudaStream_t *, unsigned, int);
__GT_API cudaStreamDestroy(cudaStream_t);
cudaError_t cudaStreamSynchronize(cudaStream_t);
cudaError_t cudaStreamQuery(cudaStream_t);
__GT_API cudaStreamWaitEvent(cudaStream_t, cudaEvent_t, unsigned __GT_OR(0));
cudaError_t cudaStreamAddCallback(cudaStream_t, cudaStreamCallback_t, void *,
                                  unsigned);
cudaError_t cudaLaunchHostFunc(cudaStream_t, cudaHostFn_t, void *);
cudaError_t cudaStreamBeginCapture(cudaStream_t, cudaStreamCaptureMode);
cudaError_t cudaStreamEndCapture(cudaStream_t, cudaGraph_t *);
cudaError_t cudaGraphInstantiate(cudaGraphExec_t *, cudaGraph_t,
                                 unsigned long long __GT_OR(0));
cudaError_t cudaGraphLaunch(cudaGraphExec_t, cudaStream_t);
cudaError_t cudaGraphDestroy(cudaGraph_t);
cudaError_t cudaGraphExecDestroy(cudaGraphExec_t);
cudaError_t cudaEventCreate(cudaEvent_t *);
__GT_API cudaEventCreateWithFlags(cudaEvent_t *, unsigned);
__GT_API cudaEventRecord(cudaEvent_t, __GT_STREAM);
cudaError_t cudaEventRecordWithFlags(cudaEvent_t, __GT_STREAM,
                                     unsigned __GT_OR(0));
cudaError_t cudaEventSynchronize(cudaEvent_t);
cudaError_t cudaEventQuery(cudaEvent_t);
cudaError_t cudaEventElapsedTime(float *, cudaEvent_t, cudaEvent_t);
__GT_API cudaEventDestroy(cudaEvent_t);

__GT_API cudaDeviceSynchronize(void);
cudaError_t cudaDeviceReset(void);
cudaError_t cudaSetDevice(int);
cudaError_t cudaSetDeviceFlags(unsigned);
__GT_API cudaGetDevice(int *);
__GT_API cudaGetDeviceCount(int *);
cudaError_t cudaChooseDevice(int *, const cudaDeviceProp *);
cudaError_t cudaGetDeviceProperties(cudaDeviceProp *, int);
__GT_API cudaDeviceGetAttribute(int *, cudaDeviceAttr, int);
cudaError_t cudaDeviceSetLimit(cudaLimit, size_t);
__GT_API cudaDeviceGetLimit(size_t *, cudaLimit);
cudaError_t cudaDeviceSetCacheConfig(cudaFuncCache);
cudaError_t cudaDeviceSetSharedMemConfig(cudaSharedMemConfig);
cudaError_t cudaDeviceGetStreamPriorityRange(int *, int *);
cudaError_t cudaDeviceCanAccessPeer(int *, int, int);
cudaError_t cudaDeviceEnablePeerAccess(int, unsigned);
cudaError_t cudaDeviceDisablePeerAccess(int);
cudaError_t cudaDriverGetVersion(int *);
cudaError_t cudaRuntimeGetVersion(int *);
cudaError_t cudaProfilerStart(void);
cudaError_t cudaProfilerStop(void);
__GT_API cudaGetLastError(void);
__GT_API cudaPeekAtLastError(void);
__GT_BOTH const char *cudaGetErrorString(cudaError_t);
__GT_BOTH const char *cudaGetErrorName(cudaError_t);

typedef struct cudaLaunchAttribute_st cudaLaunchAttribute;
typedef struct cudaLaunchConfig_st {
  dim3 gridDim, blockDim;
  size_t dynamicSmemBytes;
  cudaStream_t stream;
  cudaLaunchAttribute *attrs;
  unsigned numAttrs;
} cudaLaunchConfig_t;
cudaError_t cudaLaunchKernelExC(const cudaLaunchConfig_t *, const void *,
                                void **);
cudaError_t cudaLaunchKernel(const void *, dim3, dim3, void **, size_t,
                             cudaStream_t);
cudaError_t cudaLaunchCooperativeKernel(const void *, dim3, dim3, void **,
                                        size_t, cudaStream_t);

cudaChannelFormatDesc cudaCreateChannelDesc(int, int, int, int,
                                            cudaChannelFormatKind);
cudaError_t cudaMallocArray(cudaArray_t *, const cudaChannelFormatDesc *,
                            size_t, size_t __GT_OR(0), unsigned __GT_OR(0));
cudaError_t cudaMalloc3DArray(cudaArray_t *, const cudaChannelFormatDesc *,
                              cudaExtent, unsigned __GT_OR(0));
cudaError_t cudaFreeArray(cudaArray_t);
cudaError_t cudaCreateTextureObject(cudaTextureObject_t *,
                                    const cudaResourceDesc *,
                                    const cudaTextureDesc *, const void *);
cudaError_t cudaDestroyTextureObject(cudaTextureObject_t);
cudaError_t cudaCreateSurfaceObject(cudaSurfaceObject_t *,
                                    const cudaResourceDesc *);
cudaError_t cudaDestroySurfaceObject(cudaSurfaceObject_t);

#ifdef __cplusplus
}
#endif
