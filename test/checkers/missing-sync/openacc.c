// RUN: %check=gpu-missing-sync %s -- | %expect %s

float update(float *a, int n) {
#pragma acc update self(a[0:n]) async(1)
  return a[0];
  // CHECK: :[[@LINE-1]]:{{.*}} warning: the host reads 'a' while a copy on queue 1 may still write it
}

void queues(float *a, float *b, int n) {
#pragma acc parallel loop present(a[0:n]) async(1)
  for (int i = 0; i < n; ++i)
    a[i] = i;
#pragma acc update self(a[0:n]) async(2)
  // CHECK: :[[@LINE-1]]:{{.*}} warning: a copy on queue 2 reads 'a' while a kernel on queue 1 may still write it
}

// Left alone.

void ordered(float *a, float *b, int n) {
#pragma acc data present(a[0:n], b[0:n])
  {
#pragma acc parallel loop async(1)
    for (int i = 0; i < n; ++i)
      a[i] = i;
#pragma acc parallel loop async(2) wait(1)
    for (int i = 0; i < n; ++i)
      b[i] = a[i];
#pragma acc update self(b[0:n]) async(2)
#pragma acc wait(2)
    a[0] = b[0];
  }
}
