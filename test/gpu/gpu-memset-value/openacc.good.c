#include "../common.h"

int main(void) {
  requireDevice();
  float *d = acc_malloc(64 * sizeof(float));
  float ones[64];
  for (int i = 0; i < 64; ++i)
    ones[i] = 1;
  acc_memcpy_to_device(d, ones, sizeof ones);
  float h[64] = {0};
  acc_memcpy_from_device(h, d, sizeof h);
  acc_free(d);
  return verdict(h[63] == 1);
}
