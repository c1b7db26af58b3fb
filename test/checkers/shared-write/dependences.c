// RUN: %check=gpu-shared-write %s -- | %expect %s

void sweep(double *x, int n) {
#pragma acc parallel loop copy(x[0:n])
  for (int i = 1; i < n; ++i)
    x[i] += x[i - 1];
    // CHECK: :[[@LINE-1]]:{{.*}} warning: iteration 1 reads element 1 of 'x' while iteration 0 writes it; write to another array
}

void independent(double *x, int rows, int columns, int pitch, int offset) {
#pragma acc parallel loop present(x)
  for (int j = 0; j < rows; ++j)
#pragma acc loop seq
    for (int i = 1; i < columns + 2; ++i)
      x[j * pitch + i] += x[j * pitch + i - 1];
#pragma acc parallel loop present(x)
  for (int i = 0; i < columns; ++i)
    x[i] = x[i + offset - 1];
#pragma acc kernels present(x)
  for (int i = 1; i < columns; ++i)
    x[i] += x[i - 1];
}

void starts_at_a_margin(double *x, int n, int margin) {
#pragma acc parallel loop present(x)
  for (int i = 2 - margin; i < n + margin; ++i)
    x[i] += x[i - 1];
    // CHECK: :[[@LINE-1]]:{{.*}} warning: iteration {{[0-9,]+}} reads element {{[0-9,]+}} of 'x' while
}
