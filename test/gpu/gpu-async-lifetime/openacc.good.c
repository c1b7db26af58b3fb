#include "../common.h"

int main(void) {
  requireDevice();
  float *d = acc_malloc(64 * sizeof(float));
  float *source = (float *)malloc(256 * sizeof(float));
  for (int i = 0; i < 64; ++i)
    source[i] = 1;
  pin(source, 256 * sizeof(float));
  keepBusy((unsigned *)d);
  acc_memcpy_to_device_async(d, source, 64 * sizeof(float), 1);
  acc_wait(1);
  unpin(source);
  free(source);
  // The next block of that size takes its place.
  volatile float *next = (float *)malloc(256 * sizeof(float));
  next[63] = 2;
  acc_wait_all();
  float h[64] = {0};
  acc_memcpy_from_device(h, d, sizeof h);
  acc_free(d);
  return verdict(h[63] == 1);
}
