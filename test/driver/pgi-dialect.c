// The forms of OpenACC that nvc++, PGI or GCC accept and Clang does not. Each
// finding shows that the directive has kept its meaning.
// RUN: %exits 1 gpu-tidy %s -- -acc | %expect %s
// RUN: %exits 1 gpu-tidy %s -- -acc -x c++ | %expect %s

#define WIDTH 128

#pragma acc routine
void no_level(int n) { float row[n]; }
// CHECK: :[[@LINE-1]]:{{.*}} warning: {{.*}} [gpu-device-vla]

void sizes(float *out, int n) {
#pragma acc parallel loop gang(4), vector(WIDTH) copy(out[:])
  for (int i = 0; i < n; i++)
    out[0] = i;
  // CHECK: :[[@LINE-1]]:{{.*}} warning: {{.*}} [gpu-shared-write]
}

void old_names(float *out, int n) {
#pragma acc data region copy(out[0 : n > 0 ? n : 1])
  {
#pragma acc kernels for independent
    for (int i = 0; i < n; i++)
      out[0] = i;
    // CHECK: :[[@LINE-1]]:{{.*}} warning: {{.*}} [gpu-shared-write]
  }
}

void braces(float *out, float *other, int n) {
  float scratch[4];
#pragma acc parallel loop private(scratch) copy(out[0:n])
  {
    for (int i = 0; i < n; i++) {
      scratch[0] = i;
      out[0] = scratch[0];
      // CHECK: :[[@LINE-1]]:{{.*}} warning: {{.*}}'out'{{.*}} [gpu-shared-write]
    }
  }
#pragma acc parallel copy(other[0:n])
  {
#pragma acc loop
    { // a comment
      for (int i = 0; i < n; i++)
        other[0] = i;
      // CHECK: :[[@LINE-1]]:{{.*}} warning: {{.*}} [gpu-shared-write]
    }
  }
}

float loose_loops(float *out, int n) {
  float rest = 0;
#pragma acc parallel loop collapse(2) reduction(-:rest)
  for (int i = 0; i < n; i++) {
    int row = i * n;
    for (int j = 0; j < n; j++)
      rest -= out[row + j];
  }
  int k = 0;
#pragma acc kernels loop
  for (; k < n && out[k] > 0; k *= 2)
    out[k] = 0;
  return rest;
}

void past_the_end(void) {
  float row[100];
#pragma acc parallel loop copyout(row[0:200])
  // CHECK: :[[@LINE-1]]:{{.*}} warning: {{.*}} [gpu-out-of-bounds]
  for (int i = 0; i < 100; i++)
    row[i] = i;
}
