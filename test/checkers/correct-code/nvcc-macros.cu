// REQUIRES: cuda
// RUN: %check='gpu-*' %s -- -arch=sm_80 -DNX=4,NY=8,WIDE --define-macro=NZ=2,DEEP -D A=1,B=2 \
// RUN:   -default-stream=per-thread --extended-lambda --expt-relaxed-constexpr -rdc=true -G | %expect %s

// nvcc's options define macros, and its -D takes a list.

#if !defined(__NVCC__) || !defined(__CUDACC__) || !defined(WIDE) || !defined(DEEP)
#error "a macro is missing"
#endif
#ifndef CUDA_API_PER_THREAD_DEFAULT_STREAM
#error "no stream macro"
#endif
#ifndef __CUDACC_EXTENDED_LAMBDA__
#error "no lambda macro"
#endif
#ifndef __CUDACC_RELAXED_CONSTEXPR__
#error "no constexpr macro"
#endif
#ifndef __CUDACC_RDC__
#error "no rdc macro"
#endif
#ifndef __CUDACC_DEBUG__
#error "no debug macro"
#endif
#ifndef __NVCC_DIAG_PRAGMA_SUPPORT__
#error "no pragma macro"
#endif

constexpr int targets[] = {__CUDA_ARCH_LIST__};
static_assert(targets[0] == 800, "");
static_assert(__CUDACC_VER_BUILD__ >= 0 && __CUDA_API_VER_MAJOR__ == __CUDACC_VER_MAJOR__, "");
static_assert(NX * NY * NZ == 64 && A + B == 3, "");

void tooShort(const float *h) {
  float *d;
  cudaMalloc(&d, NX * sizeof(float));
  cudaMemcpy(d, h, NY * sizeof(float), cudaMemcpyHostToDevice);
  // CHECK: :[[@LINE-1]]:{{.*}} warning: 'cudaMemcpy' writes 'd' up to byte 32, but it has only 16
  cudaFree(d);
}
