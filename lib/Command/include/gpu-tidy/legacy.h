// The functions and templates that CUDA 12 and 13 have removed.

#pragma once
#pragma clang system_header

#undef pciDomainID

#if __GPU_TIDY_CUDA__ >= 13000
cudaError_t cudaThreadSynchronize(void);
cudaError_t cudaThreadExit(void);
cudaError_t cudaThreadSetLimit(enum cudaLimit, size_t);
cudaError_t cudaThreadGetLimit(size_t *, enum cudaLimit);
cudaError_t cudaThreadSetCacheConfig(enum cudaFuncCache);
cudaError_t cudaThreadGetCacheConfig(enum cudaFuncCache *);
#ifdef __cplusplus
extern "C++" {
cudaError_t cudaMemAdvise(const void *, size_t, cudaMemoryAdvise, int);
cudaError_t cudaMemPrefetchAsync(const void *, size_t, int, cudaStream_t = 0);
}
#endif
#endif

#if __GPU_TIDY_CUDA__ >= 12000 && defined(__cplusplus)
extern "C++" {
struct textureReference {
  int normalized;
  cudaTextureFilterMode filterMode;
  cudaTextureAddressMode addressMode[3];
  cudaChannelFormatDesc channelDesc;
};

// The attributes let both sides name one variable.
template <typename T, int = 1, cudaTextureReadMode = cudaReadModeElementType>
struct __attribute__((device_builtin_texture_type)) __gtTex : textureReference {
};
template <typename T, int = 1>
struct __attribute__((device_builtin_surface_type)) __gtSur {
  cudaChannelFormatDesc channelDesc;
};

template <typename... Any>
cudaError_t cudaBindTexture(size_t *, const Any &...);
template <typename... Any>
cudaError_t cudaBindTexture2D(size_t *, const Any &...);
template <typename... Any> cudaError_t cudaBindTextureToArray(const Any &...);
template <typename... Any> cudaError_t cudaBindSurfaceToArray(const Any &...);
template <typename Any> cudaError_t cudaUnbindTexture(const Any &);

#ifdef __CUDA__
template <typename T, cudaTextureReadMode> struct __gtTexel {
  typedef T type;
};
template <typename T> struct __gtTexel<T, cudaReadModeNormalizedFloat> {
  template <typename U> static float4 widen(int, decltype(U::w) * = 0);
  template <typename U> static float2 widen(long, decltype(U::y) * = 0);
  template <typename U> static float widen(...);
  typedef decltype(widen<T>(0)) type;
};

#define __GPU_TIDY_FETCH(Name)                                                 \
  template <typename T, int N, cudaTextureReadMode Mode, typename... At>       \
  __device__ typename __gtTexel<T, Mode>::type Name(__gtTex<T, N, Mode>,       \
                                                    At...);
__GPU_TIDY_FETCH(tex1Dfetch)
__GPU_TIDY_FETCH(tex1D)
__GPU_TIDY_FETCH(tex2D)
__GPU_TIDY_FETCH(tex3D)
__GPU_TIDY_FETCH(tex1DLayered)
__GPU_TIDY_FETCH(tex2DLayered)
__GPU_TIDY_FETCH(texCubemap)
#undef __GPU_TIDY_FETCH

#define __GPU_TIDY_SURFACE(Name)                                               \
  template <typename T, int N, typename... At>                                 \
  __device__ void Name(T, __gtSur<void, N>, At...);
__GPU_TIDY_SURFACE(surf1Dread)
__GPU_TIDY_SURFACE(surf2Dread)
__GPU_TIDY_SURFACE(surf3Dread)
__GPU_TIDY_SURFACE(surf1Dwrite)
__GPU_TIDY_SURFACE(surf2Dwrite)
__GPU_TIDY_SURFACE(surf3Dwrite)
#undef __GPU_TIDY_SURFACE
#endif
}
#endif
