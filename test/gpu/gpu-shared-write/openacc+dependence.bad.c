#include "../common.h"

int main(void) {
  requireDevice();
  enum { n = 1 << 20 };
  static int sums[n];
#pragma acc parallel loop gang vector copy(sums)
  for (int i = 1; i < n; ++i)
    sums[i] = sums[i - 1] + 1;
  return verdict(sums[n - 1] == n - 1);
}
