// Thrust's header, with the classes that Thrust 3 has removed.

#pragma once
#pragma clang system_header

#include_next <thrust/functional.h>
#include <thrust/version.h>

#if THRUST_VERSION >= 300000
namespace thrust {
template <typename A, typename R> struct unary_function {
  using argument_type = A;
  using result_type = R;
};
template <typename A, typename B, typename R> struct binary_function {
  using first_argument_type = A;
  using second_argument_type = B;
  using result_type = R;
};
template <typename T = void> struct identity {
  template <typename U> __host__ __device__ U operator()(U) const;
};
} // namespace thrust
#endif
