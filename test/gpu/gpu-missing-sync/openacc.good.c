#include "../common.h"

int main(void) {
  requireDevice();
  float *d = acc_malloc(64 * sizeof(float));
#pragma acc parallel loop deviceptr(d)
  for (int i = 0; i < 64; ++i)
    d[i] = 1;
  float *h = calloc(64, sizeof(float));
  pin(h, 64 * sizeof(float));
  keepBusy((unsigned *)d);
  acc_memcpy_from_device_async(h, d, 64 * sizeof(float), 1);
  acc_wait(1);
  const int status = verdict(h[63] == 1);
  acc_wait_all();
  unpin(h);
  acc_free(d);
  return status;
}
