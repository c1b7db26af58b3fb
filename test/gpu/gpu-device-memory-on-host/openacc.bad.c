#include "../common.h"

int main(void) {
  requireDevice();
  float *d = acc_malloc(64 * sizeof(float));
#pragma acc parallel loop deviceptr(d)
  for (int i = 0; i < 64; ++i)
    d[i] = 1;
  const float last = d[63];
  const int status = verdict(last == 1);
  acc_free(d);
  return status;
}
