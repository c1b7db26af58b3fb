#include "../common.h"

struct List {
  float *items;
};

int main(void) {
  requireDevice();
  struct List list = {malloc(64 * sizeof(float))};
#pragma acc data copyin(list)
#pragma acc parallel loop
  for (int i = 0; i < 64; ++i)
    list.items[i] = 1;
  return verdict(list.items[63] == 1);
}
