# Clang's wrapper for CUDA includes "cuda.h" and its like, which finds a
# project's own headers of those names first. nvcc has no such wrapper.
#
# So each such name gets a header here, for the front of the search path. It
# gives the wrapper the file that a macro names, and is passed through by all
# other code. lib/Command/Toolkit.cpp defines the macros.

file(STRINGS ${LLVM_LIBRARY_DIR}/clang/22/include/__clang_cuda_runtime_wrapper.h
     names REGEX "^#include \"[a-z][^/]*\"$")
list(TRANSFORM names REPLACE "^#include \"(.*)\"$" "\\1")
foreach(name ${names})
  string(MAKE_C_IDENTIFIER __GPU_TIDY_PIN_${name} macro)
  file(CONFIGURE OUTPUT share/gpu-tidy/include/pins/${name} CONTENT [[
#if defined(__GPU_TIDY_IN_PRELUDE) && defined(${macro})
#include ${macro}
#else
#include_next <${name}>
#endif
]])
endforeach()
