// Adds the members that CUDA 13 has removed to cudaDeviceProp, whose definition
// comes next. legacy.h ends the macro.

#pragma once
#pragma clang system_header

#if __GPU_TIDY_CUDA__ >= 13000 && !defined(__DRIVER_TYPES_H__)
#define pciDomainID                                                            \
  pciDomainID, clockRate, computeMode, cooperativeMultiDeviceLaunch,           \
      deviceOverlap, kernelExecTimeoutEnabled, maxTexture1DLinear,             \
      memoryClockRate, singleToDoublePrecisionPerfRatio
#endif
