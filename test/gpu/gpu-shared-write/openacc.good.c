#include "../common.h"

#pragma acc routine seq
static int viaScratch(volatile int *scratch, int value) {
  scratch[0] = value;
  for (volatile int delay = 0; delay < 1000; ++delay)
    ;
  return scratch[0];
}

int main(void) {
  requireDevice();
  static int scratch[4096], out[4096];
#pragma acc parallel loop gang vector create(scratch) copyout(out)
  for (int i = 0; i < 4096; ++i)
    out[i] = viaScratch(scratch + i, i);
  int isRight = 1;
  for (int i = 0; i < 4096; ++i)
    isRight &= out[i] == i;
  return verdict(isRight);
}
