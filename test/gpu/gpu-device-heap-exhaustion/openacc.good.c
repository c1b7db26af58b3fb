#include "../common.h"

int main(void) {
  requireDevice();
  const size_t bytes = 20000;
  char *scratch = acc_malloc(1000 * bytes);
  int refused = 0;
#pragma acc parallel loop gang vector reduction(+ : refused) deviceptr(scratch)
  for (int i = 0; i < 1000; ++i) {
    volatile char *own = scratch + i * bytes;
    if (own)
      own[0] = 1;
    else
      ++refused;
  }
  acc_free(scratch);
  return refusals(refused);
}
