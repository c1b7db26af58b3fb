// Large host code is followed where it reads what only the device has.
// RUN: %check=gpu-acc-stale-data %s -- -fopenacc | %expect %s

#define TEN(X) X X X X X X X X X X
#define LONG_REPORT TEN(TEN(TEN(lines += 3;)))

int lines;
float field[64];

static float reportGlobal(void) {
  LONG_REPORT
  // CHECK: :[[@LINE+1]]:{{.*}} warning: the host reads 'field'
  return field[3];
}

static float report(const float *values) {
  LONG_REPORT
  // CHECK: :[[@LINE+1]]:{{.*}} warning: the host reads 'values'
  return values[3];
}

int main(void) {
#pragma acc parallel loop copyin(field)
  for (int i = 0; i < 64; ++i)
    field[i] = i;
  return reportGlobal();
}

float given(void) {
  float own[64];
#pragma acc parallel loop create(own)
  for (int i = 0; i < 64; ++i)
    own[i] = i;
  return report(own);
}
