// A reduction uses the device copy of its variable, if there is one.
// RUN: %check=gpu-acc-stale-data %s -- -fopenacc | %expect %s

double resultStays(int n) {
  double sum = 0;
#pragma acc data copyin(sum)
#pragma acc parallel loop reduction(+ : sum)
  for (int i = 0; i < n; ++i)
    sum += i;
  // CHECK: :[[@LINE+1]]:{{.*}} warning: the host reads 'sum'
  return sum;
}

double resetOnHost(int n) {
  double most = 1;
#pragma acc data copy(most)
  {
    most = 0;
    // CHECK: :[[@LINE+1]]:{{.*}} warning: device code reads 'most', but the host
#pragma acc parallel loop reduction(max : most)
    for (int i = 0; i < n; ++i)
      most = most > i ? most : i;
  }
  return most;
}

double updated(int n) {
  double sum, result;
#pragma acc data create(sum)
  {
    sum = 0;
#pragma acc update device(sum)
#pragma acc parallel loop reduction(+ : sum)
    for (int i = 0; i < n; ++i)
      sum += i;
#pragma acc update self(sum)
    result = sum;
  }
  return result;
}

double ownClause(int n) {
  double sum = 0;
#pragma acc parallel loop reduction(+ : sum) copyout(sum)
  for (int i = 0; i < n; ++i)
    sum += i;
  return sum;
}
