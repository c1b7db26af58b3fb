// RUN: %check=gpu-shallow-copy %s -- -acc | %expect %s
// RUN: %check=gpu-shallow-copy %s -- -acc -gpu=mem:managed | count 0

struct List {
  int n;
  float *items;
};

void ownerOnly() {
  List list = {8, new float[8]};
#pragma acc parallel loop copyin(list)
  for (int i = 0; i < 8; ++i)
    list.items[i] = 0;
    // CHECK: :[[@LINE-1]]:{{.*}} warning: device code follows 'list.items', which still points to host heap memory
    // CHECK: :[[@LINE-4]]:{{.*}} note: 'list' is mapped here
}

void wrongOrder(bool) {
  List list = {8, new float[8]};
#pragma acc enter data copyin(list.items[0:8])
#pragma acc enter data copyin(list)
#pragma acc parallel loop present(list)
  for (int i = 0; i < 8; ++i)
    list.items[i] = 0;
    // CHECK: :[[@LINE-1]]:{{.*}} warning: {{.*}} map the owner first, or attach the pointer
}

// Left alone.

void attached() {
  List a = {8, new float[8]}, b = {8, new float[8]}, c = {8, new float[8]};
#pragma acc enter data copyin(a, b.items[0:8])
#pragma acc enter data copyin(a.items[0:8], b)
#pragma acc enter data attach(b.items)
#pragma acc parallel loop present(a, b) copy(c.items[0:8], c)
  for (int i = 0; i < 8; ++i)
    a.items[i] = b.items[i] + c.items[i];
}
