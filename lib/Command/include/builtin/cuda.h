// The driver API: contexts, modules, memory, streams and events.

#pragma once
#pragma clang system_header

#include "gpu-tidy-base.h"
#include <stdlib.h>

typedef unsigned long long CUdeviceptr;
typedef uint32_t cuuint32_t;
typedef uint64_t cuuint64_t;
typedef int CUdevice;
typedef struct CUctx_st *CUcontext;
typedef struct CUmod_st *CUmodule;
typedef struct CUfunc_st *CUfunction;
typedef struct CUstream_st *CUstream;
typedef struct CUevent_st *CUevent;
typedef struct CUgraph_st *CUgraph;
typedef struct CUgraphExec_st *CUgraphExec;
typedef struct CUmemPoolHandle_st *CUmemoryPool;

__GT_ENUM(CUresult, CUDA_SUCCESS, CUDA_ERROR_INVALID_VALUE,
          CUDA_ERROR_OUT_OF_MEMORY, CUDA_ERROR_NOT_INITIALIZED,
          CUDA_ERROR_DEINITIALIZED, CUDA_ERROR_NO_DEVICE = 100,
          CUDA_ERROR_NOT_FOUND = 500, CUDA_ERROR_NOT_READY = 600,
          CUDA_ERROR_UNKNOWN = 999);
__GT_ENUM(CUlimit, CU_LIMIT_STACK_SIZE, CU_LIMIT_PRINTF_FIFO_SIZE,
          CU_LIMIT_MALLOC_HEAP_SIZE);
__GT_ENUM(CUdevice_attribute, CU_DEVICE_ATTRIBUTE_MAX_THREADS_PER_BLOCK = 1,
          CU_DEVICE_ATTRIBUTE_WARP_SIZE = 10,
          CU_DEVICE_ATTRIBUTE_CLOCK_RATE = 13,
          CU_DEVICE_ATTRIBUTE_MULTIPROCESSOR_COUNT = 16,
          CU_DEVICE_ATTRIBUTE_INTEGRATED = 18,
          CU_DEVICE_ATTRIBUTE_COMPUTE_MODE = 20,
          CU_DEVICE_ATTRIBUTE_COMPUTE_CAPABILITY_MAJOR = 75,
          CU_DEVICE_ATTRIBUTE_COMPUTE_CAPABILITY_MINOR,
          CU_DEVICE_ATTRIBUTE_PAGEABLE_MEMORY_ACCESS = 88);
__GT_ENUM(CUstreamCaptureMode, CU_STREAM_CAPTURE_MODE_GLOBAL);
enum { CU_STREAM_DEFAULT, CU_STREAM_NON_BLOCKING };
enum { CU_EVENT_DEFAULT, CU_EVENT_BLOCKING_SYNC, CU_EVENT_DISABLE_TIMING };
enum { CU_MEM_ATTACH_GLOBAL = 1, CU_MEM_ATTACH_HOST };
enum { CU_COMPUTEMODE_DEFAULT, CU_COMPUTEMODE_PROHIBITED = 2 };
#define CU_MEMHOSTALLOC_PORTABLE 1
#define CU_MEMHOSTALLOC_DEVICEMAP 2
#define CU_MEMHOSTREGISTER_PORTABLE 1
#define CU_MEMHOSTREGISTER_DEVICEMAP 2

#ifdef __cplusplus
extern "C" {
#endif

CUresult cuInit(unsigned);
CUresult cuDriverGetVersion(int *);
CUresult cuGetErrorString(CUresult, const char **);
CUresult cuGetErrorName(CUresult, const char **);
CUresult cuDeviceGet(CUdevice *, int);
CUresult cuDeviceGetCount(int *);
CUresult cuDeviceGetName(char *, int, CUdevice);
CUresult cuDeviceGetAttribute(int *, CUdevice_attribute, CUdevice);
CUresult cuDeviceTotalMem(size_t *, CUdevice);
CUresult cuDevicePrimaryCtxRetain(CUcontext *, CUdevice);
CUresult cuDevicePrimaryCtxRelease(CUdevice);
CUresult cuDevicePrimaryCtxReset(CUdevice);
typedef enum CUmemorytype_enum {
  CU_MEMORYTYPE_HOST = 1,
  CU_MEMORYTYPE_DEVICE,
  CU_MEMORYTYPE_ARRAY,
  CU_MEMORYTYPE_UNIFIED
} CUmemorytype;
typedef enum CUpointer_attribute_enum {
  CU_POINTER_ATTRIBUTE_CONTEXT = 1,
  CU_POINTER_ATTRIBUTE_MEMORY_TYPE,
  CU_POINTER_ATTRIBUTE_DEVICE_POINTER,
  CU_POINTER_ATTRIBUTE_HOST_POINTER,
  CU_POINTER_ATTRIBUTE_IS_MANAGED = 8,
  CU_POINTER_ATTRIBUTE_DEVICE_ORDINAL
} CUpointer_attribute;
CUresult cuPointerGetAttribute(void *, CUpointer_attribute, CUdeviceptr);
// CUDA 13 has added a parameter.
CUresult cuCtxCreate(CUcontext *, ...);
CUresult cuCtxDestroy(CUcontext);
CUresult cuCtxSetCurrent(CUcontext);
CUresult cuCtxGetCurrent(CUcontext *);
CUresult cuCtxPushCurrent(CUcontext);
CUresult cuCtxPopCurrent(CUcontext *);
CUresult cuCtxSynchronize(void);
CUresult cuCtxRecordEvent(CUcontext, CUevent);
CUresult cuCtxWaitEvent(CUcontext, CUevent);
CUresult cuCtxSetLimit(CUlimit, size_t);
CUresult cuCtxGetLimit(size_t *, CUlimit);
CUresult cuModuleLoad(CUmodule *, const char *);
CUresult cuModuleLoadData(CUmodule *, const void *);
CUresult cuModuleUnload(CUmodule);
CUresult cuModuleGetFunction(CUfunction *, CUmodule, const char *);
CUresult cuModuleGetGlobal(CUdeviceptr *, size_t *, CUmodule, const char *);
CUresult cuLaunchKernel(CUfunction, unsigned, unsigned, unsigned, unsigned,
                        unsigned, unsigned, unsigned, CUstream, void **,
                        void **);

#define __GT_DRIVER(Name, ...)                                                 \
  CUresult Name(__VA_ARGS__);                                                  \
  CUresult Name##Async(__VA_ARGS__, CUstream)
__GT_DRIVER(cuMemAlloc, CUdeviceptr *, size_t);
__GT_DRIVER(cuMemFree, CUdeviceptr);
__GT_DRIVER(cuMemcpy, CUdeviceptr, CUdeviceptr, size_t);
__GT_DRIVER(cuMemcpyHtoD, CUdeviceptr, const void *, size_t);
__GT_DRIVER(cuMemcpyDtoH, void *, CUdeviceptr, size_t);
__GT_DRIVER(cuMemcpyDtoD, CUdeviceptr, CUdeviceptr, size_t);
__GT_DRIVER(cuMemcpyPeer, CUdeviceptr, CUcontext, CUdeviceptr, CUcontext,
            size_t);
__GT_DRIVER(cuMemsetD8, CUdeviceptr, unsigned char, size_t);
__GT_DRIVER(cuMemsetD16, CUdeviceptr, unsigned short, size_t);
__GT_DRIVER(cuMemsetD32, CUdeviceptr, unsigned, size_t);
CUresult cuMemAllocFromPoolAsync(CUdeviceptr *, size_t, CUmemoryPool, CUstream);
CUresult cuMemAllocPitch(CUdeviceptr *, size_t *, size_t, size_t, unsigned);
CUresult cuMemAllocManaged(CUdeviceptr *, size_t, unsigned);
CUresult cuMemAllocHost(void **, size_t);
CUresult cuMemHostAlloc(void **, size_t, unsigned);
CUresult cuMemFreeHost(void *);
CUresult cuMemHostRegister(void *, size_t, unsigned);
CUresult cuMemHostUnregister(void *);
CUresult cuMemHostGetDevicePointer(CUdeviceptr *, void *, unsigned);
CUresult cuMemGetInfo(size_t *, size_t *);

CUresult cuStreamCreate(CUstream *, unsigned);
CUresult cuStreamCreateWithPriority(CUstream *, unsigned, int);
CUresult cuStreamDestroy(CUstream);
CUresult cuStreamSynchronize(CUstream);
CUresult cuStreamQuery(CUstream);
CUresult cuStreamWaitEvent(CUstream, CUevent, unsigned);
CUresult cuStreamBeginCapture(CUstream, CUstreamCaptureMode);
CUresult cuStreamEndCapture(CUstream, CUgraph *);
CUresult cuGraphLaunch(CUgraphExec, CUstream);
CUresult cuEventCreate(CUevent *, unsigned);
CUresult cuEventDestroy(CUevent);
CUresult cuEventRecord(CUevent, CUstream);
CUresult cuEventSynchronize(CUevent);
CUresult cuEventQuery(CUevent);
CUresult cuEventElapsedTime(float *, CUevent, CUevent);

#ifdef __cplusplus
}
#endif
