// A program that asks whether the two sides share memory means to see both copies.
// RUN: %check=gpu-acc-stale-data %s -- | count 0
// RUN: %check=gpu-acc-stale-data --strict %s -- | %expect %s

int isSeparate(void) {
  int mark[1] = {1};
#pragma acc serial copyin(mark)
  mark[0] = 0;
  if (mark[0] == 1)
  // CHECK: :[[@LINE-1]]:{{.*}} warning: the host reads 'mark'
    return 1;
  return 0;
}
