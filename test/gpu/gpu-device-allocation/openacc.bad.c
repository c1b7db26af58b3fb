#include "../common.h"

int main(int argc, char **argv) {
  requireDevice();
  const size_t bytes = 20000 / argc;
  int refused = 0;
#pragma acc parallel loop gang vector reduction(+ : refused)
  for (int i = 0; i < 1000; ++i) {
    volatile char *own = malloc(bytes);
    if (own)
      own[0] = 1;
    else
      ++refused;
  }
  return refusals(refused);
}
