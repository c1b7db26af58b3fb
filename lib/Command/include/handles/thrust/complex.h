// As much of thrust::complex as PyTorch's headers name.

#pragma once

namespace thrust {

template <class T> struct complex {
  __host__ __device__ constexpr complex(T re = T(), T im = T())
      : re(re), im(im) {}
  __host__ __device__ constexpr T real() const { return re; }
  __host__ __device__ constexpr T imag() const { return im; }
  T re, im;
};

template <class T> __host__ __device__ T abs(const complex<T> &);
template <class T> __host__ __device__ complex<T> polar(const T &, const T &);
template <class T, class U>
__host__ __device__ complex<T> pow(const complex<T> &, const U &);
template <class T, class U>
__host__ __device__ complex<T> pow(const complex<T> &, const complex<U> &);
template <class T, class U>
__host__ __device__ complex<U> pow(const T &, const complex<U> &);
template <class T> __host__ __device__ complex<T> acos(const complex<T> &);
template <class T> __host__ __device__ complex<T> acosh(const complex<T> &);
template <class T> __host__ __device__ complex<T> asin(const complex<T> &);
template <class T> __host__ __device__ complex<T> asinh(const complex<T> &);
template <class T> __host__ __device__ complex<T> atan(const complex<T> &);
template <class T> __host__ __device__ complex<T> atanh(const complex<T> &);
template <class T> __host__ __device__ complex<T> cos(const complex<T> &);
template <class T> __host__ __device__ complex<T> cosh(const complex<T> &);
template <class T> __host__ __device__ complex<T> exp(const complex<T> &);
template <class T> __host__ __device__ complex<T> log(const complex<T> &);
template <class T> __host__ __device__ complex<T> log10(const complex<T> &);
template <class T> __host__ __device__ complex<T> proj(const complex<T> &);
template <class T> __host__ __device__ complex<T> sin(const complex<T> &);
template <class T> __host__ __device__ complex<T> sinh(const complex<T> &);
template <class T> __host__ __device__ complex<T> sqrt(const complex<T> &);
template <class T> __host__ __device__ complex<T> tan(const complex<T> &);
template <class T> __host__ __device__ complex<T> tanh(const complex<T> &);

} // namespace thrust
