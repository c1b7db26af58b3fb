// Comes before each C++ file that nvc++ builds.

#pragma once
#pragma clang system_header

// `if target (...)` becomes an ordinary `if` on this function.
bool __gpu_tidy_on_target(...);
#define __GPU_TIDY_IF_TARGET(...) (__gpu_tidy_on_target(__VA_ARGS__))
