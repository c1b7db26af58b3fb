#include "../common.h"

static int frame(void) {
  float *d = acc_malloc(64 * sizeof(float));
#pragma acc parallel loop deviceptr(d)
  for (int i = 0; i < 64; ++i)
    d[i] = 1;
  float h[64] = {0};
  acc_memcpy_from_device(h, d, sizeof h);
  acc_free(d);
  return verdict(h[63] == 1);
}

int main(void) {
  requireDevice();
  return frame();
}
