// Iterations whose indices differ may still update one element.
// RUN: %check=gpu-* %s -- | %expect %s

void bins(int *count, const int *x) {
#pragma acc parallel loop
  for (int i = 0; i < 100000; ++i)
    count[i % 32] += x[i];
  // CHECK: :[[@LINE-1]]:{{.*}} warning: {{.*}}; use an atomic [gpu-shared-write]
}

void rows(float *sum, const float *x, int n) {
#pragma acc parallel loop
  for (int i = 0; i < n; ++i)
    sum[i / 8] += x[i];
  // CHECK: :[[@LINE-1]]:{{.*}} warning: {{.*}}; use an atomic [gpu-shared-write]
}

void oneOfEachGroup(float *sum, const float *x, int n) {
#pragma acc parallel loop
  for (int i = 0; i < n; ++i)
    if (i % 8 == 0)
      sum[i / 8] += x[i];
}

void rotated(float *x) {
#pragma acc parallel loop
  for (int i = 0; i < 64; ++i)
    x[(i + 5) % 64] += 1;
}

void unflattened(float *x, int rows, int columns, int pitch) {
#pragma acc parallel loop
  for (int i = 0; i < rows * columns; ++i)
    x[i / columns * pitch + i % columns] += 1;
}

void atomic(int *count, const int *x) {
#pragma acc parallel loop
  for (int i = 0; i < 100000; ++i) {
#pragma acc atomic
    count[i % 32] += x[i];
  }
}

void paddedRows(float *u, int nx, int ny) {
#pragma acc parallel loop collapse(2)
  for (int j = 1; j <= ny; ++j)
    for (int i = 1; i <= nx; ++i)
      u[j * (nx + 2) + i] = u[(j - 1) * (nx + 2) + i] + u[(j + 1) * (nx + 2) + i];
  // CHECK: :[[@LINE-1]]:{{.*}} warning: {{.*}}; write to another array [gpu-shared-write]
}

void paddedEdges(float *u, int nx, int ny) {
#pragma acc parallel loop
  for (int j = 1; j <= ny; ++j) {
    u[j * (nx + 2)] = u[j * (nx + 2) + nx];
    u[j * (nx + 2) + nx + 1] = u[j * (nx + 2) + 1];
  }
}

void pitchInBytes(float *x, int rows, int pitch) {
#pragma acc parallel loop collapse(2)
  for (int row = 0; row < rows; ++row)
    for (int column = 0; column < 64; ++column)
      x[column + row * pitch / sizeof(float)] += 1;
}
