// The types and constants of the runtime API.

#pragma once
#pragma clang system_header

#define __DRIVER_TYPES_H__

#include "gpu-tidy-base.h"
#include <limits.h>

__GT_ENUM(cudaError, cudaSuccess, cudaErrorInvalidValue,
          cudaErrorMemoryAllocation, cudaErrorInitializationError,
          cudaErrorCudartUnloading, cudaErrorInvalidConfiguration = 9,
          cudaErrorInvalidDevicePointer = 17, cudaErrorInsufficientDriver = 35,
          cudaErrorNoDevice = 100, cudaErrorInvalidDevice,
          cudaErrorNotReady = 600, cudaErrorIllegalAddress = 700,
          cudaErrorLaunchOutOfResources, cudaErrorLaunchTimeout,
          cudaErrorPeerAccessAlreadyEnabled = 704,
          cudaErrorPeerAccessNotEnabled, cudaErrorAssert = 710,
          cudaErrorLaunchFailure = 719, cudaErrorNotSupported = 801,
          cudaErrorUnknown = 999);
typedef enum cudaError cudaError_t;
__GT_ENUM(cudaMemcpyKind, cudaMemcpyHostToHost, cudaMemcpyHostToDevice,
          cudaMemcpyDeviceToHost, cudaMemcpyDeviceToDevice, cudaMemcpyDefault);
__GT_ENUM(cudaLimit, cudaLimitStackSize, cudaLimitPrintfFifoSize,
          cudaLimitMallocHeapSize, cudaLimitDevRuntimeSyncDepth,
          cudaLimitDevRuntimePendingLaunchCount, cudaLimitMaxL2FetchGranularity,
          cudaLimitPersistingL2CacheSize);
__GT_ENUM(cudaFuncCache, cudaFuncCachePreferNone, cudaFuncCachePreferShared,
          cudaFuncCachePreferL1, cudaFuncCachePreferEqual);
__GT_ENUM(cudaFuncAttribute, cudaFuncAttributeMaxDynamicSharedMemorySize = 8,
          cudaFuncAttributePreferredSharedMemoryCarveout);
__GT_ENUM(cudaSharedMemConfig, cudaSharedMemBankSizeDefault,
          cudaSharedMemBankSizeFourByte, cudaSharedMemBankSizeEightByte);
__GT_ENUM(cudaComputeMode, cudaComputeModeDefault, cudaComputeModeExclusive,
          cudaComputeModeProhibited, cudaComputeModeExclusiveProcess);
__GT_ENUM(cudaMemoryType, cudaMemoryTypeUnregistered, cudaMemoryTypeHost,
          cudaMemoryTypeDevice, cudaMemoryTypeManaged);
__GT_ENUM(cudaMemoryAdvise, cudaMemAdviseSetReadMostly = 1,
          cudaMemAdviseUnsetReadMostly, cudaMemAdviseSetPreferredLocation,
          cudaMemAdviseUnsetPreferredLocation, cudaMemAdviseSetAccessedBy,
          cudaMemAdviseUnsetAccessedBy);
__GT_ENUM(cudaMemLocationType, cudaMemLocationTypeInvalid,
          cudaMemLocationTypeDevice, cudaMemLocationTypeHost);
__GT_ENUM(cudaMemPoolAttr, cudaMemPoolAttrReleaseThreshold = 4);
__GT_ENUM(cudaStreamCaptureMode, cudaStreamCaptureModeGlobal,
          cudaStreamCaptureModeThreadLocal, cudaStreamCaptureModeRelaxed);
__GT_ENUM(cudaDeviceAttr, cudaDevAttrMaxThreadsPerBlock = 1,
          cudaDevAttrMaxBlockDimX, cudaDevAttrMaxBlockDimY,
          cudaDevAttrMaxBlockDimZ, cudaDevAttrMaxGridDimX,
          cudaDevAttrMaxGridDimY, cudaDevAttrMaxGridDimZ,
          cudaDevAttrMaxSharedMemoryPerBlock, cudaDevAttrTotalConstantMemory,
          cudaDevAttrWarpSize, cudaDevAttrClockRate = 13,
          cudaDevAttrGpuOverlap = 15, cudaDevAttrMultiProcessorCount,
          cudaDevAttrKernelExecTimeout, cudaDevAttrIntegrated,
          cudaDevAttrCanMapHostMemory, cudaDevAttrComputeMode,
          cudaDevAttrMemoryClockRate = 36, cudaDevAttrGlobalMemoryBusWidth,
          cudaDevAttrL2CacheSize, cudaDevAttrMaxThreadsPerMultiProcessor,
          cudaDevAttrComputeCapabilityMajor = 75,
          cudaDevAttrComputeCapabilityMinor, cudaDevAttrManagedMemory = 83,
          cudaDevAttrPageableMemoryAccess = 88,
          cudaDevAttrConcurrentManagedAccess, cudaDevAttrCooperativeLaunch = 95,
          cudaDevAttrMaxSharedMemoryPerBlockOptin = 97,
          cudaDevAttrMemoryPoolsSupported = 115);
__GT_ENUM(cudaChannelFormatKind, cudaChannelFormatKindSigned,
          cudaChannelFormatKindUnsigned, cudaChannelFormatKindFloat,
          cudaChannelFormatKindNone);
__GT_ENUM(cudaTextureAddressMode, cudaAddressModeWrap, cudaAddressModeClamp,
          cudaAddressModeMirror, cudaAddressModeBorder);
__GT_ENUM(cudaTextureFilterMode, cudaFilterModePoint, cudaFilterModeLinear);
__GT_ENUM(cudaTextureReadMode, cudaReadModeElementType,
          cudaReadModeNormalizedFloat);
__GT_ENUM(cudaSurfaceBoundaryMode, cudaBoundaryModeZero, cudaBoundaryModeClamp,
          cudaBoundaryModeTrap);
__GT_ENUM(cudaResourceType, cudaResourceTypeArray,
          cudaResourceTypeMipmappedArray, cudaResourceTypeLinear,
          cudaResourceTypePitch2D);

#define cudaHostAllocDefault 0
#define cudaHostAllocPortable 1
#define cudaHostAllocMapped 2
#define cudaHostAllocWriteCombined 4
#define cudaHostRegisterDefault 0
#define cudaHostRegisterPortable 1
#define cudaHostRegisterMapped 2
#define cudaHostRegisterReadOnly 8
#define cudaStreamDefault 0
#define cudaStreamNonBlocking 1
#define cudaStreamLegacy ((cudaStream_t)1)
#define cudaStreamPerThread ((cudaStream_t)2)
#define cudaEventDefault 0
#define cudaEventBlockingSync 1
#define cudaEventDisableTiming 2
#define cudaEventInterprocess 4
#define cudaDeviceScheduleAuto 0
#define cudaDeviceScheduleSpin 1
#define cudaDeviceScheduleYield 2
#define cudaDeviceScheduleBlockingSync 4
#define cudaDeviceMapHost 8
#define cudaMemAttachGlobal 1
#define cudaMemAttachHost 2
#define cudaMemAttachSingle 4
#define cudaArrayDefault 0
#define cudaArrayLayered 1
#define cudaArraySurfaceLoadStore 2
#define cudaArrayCubemap 4
#define cudaCpuDeviceId (-1)
#define cudaTextureType1D 1
#define cudaTextureType2D 2
#define cudaTextureType3D 3

typedef struct CUstream_st *cudaStream_t;
typedef struct CUevent_st *cudaEvent_t;
typedef struct CUgraph_st *cudaGraph_t;
typedef struct CUgraphExec_st *cudaGraphExec_t;
typedef struct CUgraphNode_st *cudaGraphNode_t;
typedef struct CUmemPoolHandle_st *cudaMemPool_t;
typedef struct cudaArray *cudaArray_t;
typedef const struct cudaArray *cudaArray_const_t;
typedef unsigned long long cudaTextureObject_t, cudaSurfaceObject_t;
typedef void (*cudaHostFn_t)(void *);
typedef void (*cudaStreamCallback_t)(cudaStream_t, cudaError_t, void *);

__GT_STRUCT(cudaExtent) { size_t width, height, depth; };
__GT_STRUCT(cudaPos) { size_t x, y, z; };
__GT_STRUCT(cudaPitchedPtr) {
  void *ptr;
  size_t pitch, xsize, ysize;
};
__GT_STRUCT(cudaMemLocation) {
  cudaMemLocationType type;
  int id;
};
__GT_STRUCT(cudaChannelFormatDesc) {
  int x, y, z, w;
  cudaChannelFormatKind f;
};
__GT_STRUCT(cudaMemcpy3DParms) {
  cudaArray_t srcArray;
  cudaPos srcPos;
  cudaPitchedPtr srcPtr;
  cudaArray_t dstArray;
  cudaPos dstPos;
  cudaPitchedPtr dstPtr;
  cudaExtent extent;
  cudaMemcpyKind kind;
};
__GT_STRUCT(cudaPointerAttributes) {
  cudaMemoryType type;
  int device;
  void *devicePointer, *hostPointer;
};
__GT_STRUCT(cudaFuncAttributes) {
  size_t sharedSizeBytes, constSizeBytes, localSizeBytes;
  int maxThreadsPerBlock, numRegs, ptxVersion, binaryVersion,
      maxDynamicSharedSizeBytes;
};
__GT_STRUCT(cudaResourceDesc) {
  cudaResourceType resType;
  union {
    struct {
      cudaArray_t array;
    } array;
    struct {
      void *devPtr;
      cudaChannelFormatDesc desc;
      size_t sizeInBytes;
    } linear;
    struct {
      void *devPtr;
      cudaChannelFormatDesc desc;
      size_t width, height, pitchInBytes;
    } pitch2D;
  } res;
};
__GT_STRUCT(cudaTextureDesc) {
  cudaTextureAddressMode addressMode[3];
  cudaTextureFilterMode filterMode;
  cudaTextureReadMode readMode;
  int sRGB;
  float borderColor[4];
  int normalizedCoords;
};
__GT_STRUCT(cudaDeviceProp) {
  char name[256];
  size_t totalGlobalMem, sharedMemPerBlock, sharedMemPerBlockOptin,
      sharedMemPerMultiprocessor, memPitch, totalConstMem, textureAlignment,
      texturePitchAlignment;
  int major, minor, regsPerBlock, regsPerMultiprocessor, warpSize,
      maxThreadsPerBlock, maxThreadsDim[3], maxGridSize[3], multiProcessorCount,
      maxThreadsPerMultiProcessor, maxBlocksPerMultiProcessor, integrated,
      canMapHostMemory, concurrentKernels, ECCEnabled, pciBusID, pciDeviceID,
      pciDomainID, tccDriver, asyncEngineCount, unifiedAddressing,
      memoryBusWidth, l2CacheSize, persistingL2CacheMaxSize, managedMemory,
      pageableMemoryAccess, concurrentManagedAccess, cooperativeLaunch,
      streamPrioritiesSupported, isMultiGpuBoard, maxTexture1D, maxTexture2D[2],
      maxTexture3D[3];
};
