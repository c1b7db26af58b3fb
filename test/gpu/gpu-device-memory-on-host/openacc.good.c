#include "../common.h"

int main(void) {
  requireDevice();
  float *d = acc_malloc(64 * sizeof(float));
#pragma acc parallel loop deviceptr(d)
  for (int i = 0; i < 64; ++i)
    d[i] = 1;
  float last;
  acc_memcpy_from_device(&last, d + 63, sizeof last);
  const int status = verdict(last == 1);
  acc_free(d);
  return status;
}
