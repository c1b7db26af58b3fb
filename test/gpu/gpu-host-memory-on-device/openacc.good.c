#include "../common.h"

int main(void) {
  requireDevice();
  float *x = malloc(64 * sizeof(float));
#pragma acc parallel loop copyout(x[0:64])
  for (int i = 0; i < 64; ++i)
    x[i] = 1;
  return verdict(x[63] == 1);
}
