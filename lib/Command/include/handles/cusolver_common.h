#include "gpu-tidy-handles.h"
