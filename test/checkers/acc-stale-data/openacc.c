// RUN: %check=gpu-acc-stale-data %s -- -acc | %expect %s
// RUN: %check=gpu-acc-stale-data %s -- -acc -gpu=managed | grep warning: | not grep -v 'private copy'

#include <stdlib.h>

#define EACH(i) for (int i = 0; i < n; ++i)
#define ARRAY(name) float *name = calloc(n, sizeof(float))

void hostChanged(float *a, float *b, int n) {
#pragma acc data copyin(a[0:n]) copyout(b[0:n])
  {
    EACH(i) a[i] = i;
#pragma acc parallel loop
    EACH(i) b[i] = a[i];
    // CHECK: :[[@LINE-1]]:{{.*}} warning: device code reads 'a', but the host has changed it since it was copied; add an 'update device' [gpu-acc-stale-data]
    // CHECK: :[[@LINE-4]]:{{.*}} note: the host changes it here
  }
}

float deviceChanged(int n) {
  ARRAY(a);
#pragma acc parallel loop copyin(a[0:n])
  EACH(i) a[i] = i;
  return a[0];
  // CHECK: :[[@LINE-1]]:{{.*}} warning: the host reads 'a', but device code has changed it; copy it out
  // CHECK: :[[@LINE-3]]:{{.*}} note: device code changes it here
}

float scale;
#pragma acc declare create(scale)
void declared(float *a, int n) {
  scale = 2;
#pragma acc parallel loop copy(a[0:n])
  EACH(i) a[i] *= scale;
  // CHECK: :[[@LINE-1]]:{{.*}} warning: device code reads 'scale'
}

void neverSet(int n) {
  ARRAY(a);
  ARRAY(b);
  float offset = 1, sum = 0;
#pragma acc parallel loop copyout(a[0:n])
  EACH(i) a[i] += 1;
  // CHECK: :[[@LINE-1]]:{{.*}} warning: device code reads 'a' before anything has written its device copy
#pragma acc parallel loop copyout(b[0:n]) private(offset, sum)
  EACH(i) {
    EACH(j) sum += j;
    // CHECK: :[[@LINE-1]]:{{.*}} warning: device code reads 'sum' before it has written its private copy
    b[i] = offset;
    // CHECK: :[[@LINE-1]]:{{.*}} warning: device code reads 'offset'
  }
}

// Left alone.

float updated(int n) {
  ARRAY(a);
  ARRAY(b);
  float work[2];
#pragma acc data create(a[0:n]) copyout(b[0:n])
  {
    EACH(i) a[i] = i;
#pragma acc update device(a[0:n])
#pragma acc parallel loop private(work)
    EACH(i) {
      work[0] = a[i];
      b[i] = work[0];
      b[i] += 1;
    }
#pragma acc update self(b[0:1])
    a[0] = b[0];
  }
  return b[1];
}

float otherPart(float *a, int n) {
  float first;
#pragma acc data copy(a[0:n])
  {
#pragma acc parallel loop
    for (int i = 1; i < n; ++i)
      a[i] = i;
    first = a[0];
  }
  return first;
}

float inPlaceAndScans(int n) {
  ARRAY(a);
  ARRAY(b);
  float total = 0;
#pragma acc serial loop copyin(a[0:n]) copyout(a[0:n], b[0:n]) reduction(+ : total) copy(total)
  EACH(i) total += a[i] = b[i] = i == 0 ? a[i] : b[i - 1];
  return a[0] + b[0] + total;
}

void severalDevices(float *a, int n) {
  for (int device = 0; device < 2; ++device) {
#pragma acc set device_num(device)
    EACH(i) a[i] = device;
#pragma acc enter data copyin(a[0:n])
#pragma acc parallel loop
    EACH(i) a[i] += 1;
  }
}

// Any index reads what the device has changed, if it has changed all.
float any_index(int n, const int *order) {
  float *all = (float *)__builtin_malloc(n * sizeof(float)), sum = 0;
#pragma acc data create(all[0:n])
  {
#pragma acc set default_async(1)
#pragma acc parallel loop
    for (int i = 0; i < n; i++)
      all[i] = i;
  }
  for (int i = 0; order[i] >= 0; i++)
    sum += all[order[i]];
  // CHECK: :[[@LINE-1]]:{{.*}} warning: the host reads 'all'
  return sum;
}
