// RUN: %check=gpu-acc-mapping %s -- -acc | %expect %s
// RUN: %check=gpu-acc-mapping --strict %s -- -acc | %expect %s --check-prefixes=CHECK,STRICT
// RUN: %check=gpu-acc-mapping --strict %s -- -acc -gpu=mem:managed | count 0
// RUN: %check=gpu-acc-mapping --strict %s -- -acc -gpu=mem:unified | count 0

#include <cstdlib>
#include <openacc.h>

static void clear(float *a, int n) {
#pragma acc parallel loop present(a[0:n])
  // CHECK: :[[@LINE-1]]:{{.*}} warning: 'present' needs 'never' on the device, but it is not mapped [gpu-acc-mapping]
  // CHECK: note: 'clear' is called here
  for (int i = 0; i < n; ++i)
    a[i] = 0;
}
void absent(int n) {
  float *never = new float[n];
  clear(never, n);
  float *gone = new float[n];
  acc_copyin(gone, n * sizeof(float));
  acc_delete(gone, n * sizeof(float));
#pragma acc update device(gone[0:n])
  // CHECK: :[[@LINE-1]]:{{.*}} warning: 'update' needs 'gone'
  // CHECK: :[[@LINE-3]]:{{.*}} note: it is unmapped here
  float *implied = new float[n];
#pragma acc parallel loop default(present)
  for (int i = 0; i < n; ++i)
    implied[i] = 0;
    // CHECK: :[[@LINE-1]]:{{.*}} warning: 'default(present)' needs 'implied'
}

void partly(int n) {
  float *a = new float[2 * n];
#pragma acc enter data copyin(a[0:n])
#pragma acc update self(a[0:2 * n])
  // CHECK: :[[@LINE-1]]:{{.*}} warning: 'update' names a range of 'a' that is mapped only in part
}

struct Field {
  float value = 0;
  Field() {
#pragma acc enter data copyin(this[0:1])
  }
};
void stillMapped(int n) {
  float *a = (float *)malloc(n * sizeof(float));
#pragma acc enter data create(a[0:n])
  free(a);
  // CHECK: :[[@LINE-1]]:{{.*}} warning: 'a' is freed while it is still mapped
  // CHECK: :[[@LINE-3]]:{{.*}} note: it is mapped here
  Field field;
}
// CHECK: :[[@LINE-1]]:{{.*}} warning: 'field' goes out of scope while it is still mapped

void deleteFirst(int n) {
  float *a = new float[n];
#pragma acc enter data create(a[0:n])
#pragma acc parallel loop
  for (int i = 0; i < n; ++i)
    a[i] = i;
#pragma acc exit data delete(a[0:n])
#pragma acc exit data copyout(a[0:n])
  // CHECK: :[[@LINE-1]]:{{.*}} warning: 'copyout' comes after 'a' has left the device
}

void freesTheCopy(float *a) {
  acc_free(acc_copyin(a, 64));
  // CHECK: :[[@LINE-1]]:{{.*}} warning: 'acc_free' frees the device copy of 'a'
}

void inNoClause(int n) {
  float *a = new float[n];
#pragma acc parallel loop
  for (int i = 0; i < n; ++i)
    a[i] = i;
    // STRICT: :[[@LINE-1]]:{{.*}} warning: 'a' is in no data clause
}

// Left alone.

void mapElsewhere(float *);
void right(float *given, int n) {
  float *a = new float[n], *b = new float[n], *c = new float[2 * n];
#pragma acc update device(given[0:n])
#pragma acc update device(a[0:n]) if_present
#pragma acc exit data delete(a[0:n])
  mapElsewhere(b);
#pragma acc update device(b[0:n])

  void *d = acc_malloc(n * sizeof(float));
  acc_map_data(a, d, n * sizeof(float));
#pragma acc update device(a[0:n])
#pragma acc host_data use_device(a)
  mapElsewhere(a);
  acc_unmap_data(a);
  acc_free(d);
  delete[] a;

#pragma acc enter data copyin(c[0:n])
#pragma acc enter data copyin(c[n:n])
#pragma acc update self(c[n:n])
#pragma acc exit data delete(c[0:n])
#pragma acc exit data delete(c[n:n])
  delete[] c;
}

void referenceCounts(int n) {
  float *a = new float[n];
#pragma acc enter data copyin(a[0:n])
#pragma acc enter data copyin(a[0:n])
#pragma acc exit data delete(a[0:n])
#pragma acc update self(a[1:n - 1])
#pragma acc enter data copyin(a[0:n])
#pragma acc exit data delete(a[0:n]) finalize
  delete[] a;
}

class InDifferentMethods {
  float *a = new float[8];

public:
  void enter();
  void use();
  void leave();
};
void InDifferentMethods::enter() {
#pragma acc enter data copyin(a[0:8])
}
void InDifferentMethods::use() {
#pragma acc update device(a[0:8])
}
void InDifferentMethods::leave() {
#pragma acc exit data delete(a[0:8])
  delete[] a;
}

int main() {
  InDifferentMethods mapped;
  mapped.enter();
  float atTheEnd[8] = {};
#pragma acc enter data copyin(atTheEnd)
}
