#include "gpu-tidy-base.h"
