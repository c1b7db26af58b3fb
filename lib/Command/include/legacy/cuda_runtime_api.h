// The toolkit's header, with the names that CUDA 12 and 13 have removed.

#pragma clang system_header

#include <gpu-tidy/legacy-members.h>

#include_next <cuda_runtime_api.h>

#include <gpu-tidy/legacy.h>
