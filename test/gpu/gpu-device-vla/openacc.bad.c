#include "../common.h"

#pragma acc routine seq
static float last(int n) {
  volatile float window[n];
  for (int k = 0; k < n; ++k)
    window[k] = 1;
  return window[n - 1];
}

int main(int argc, char **argv) {
  requireDevice();
  static float out[100000];
  const int n = 4096 / argc;
#pragma acc parallel loop gang vector copyout(out)
  for (int i = 0; i < 100000; ++i)
    out[i] = last(n);
  return verdict(out[99999] == 1);
}
