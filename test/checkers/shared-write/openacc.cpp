// RUN: %check=gpu-shared-write %s -- -acc | %expect %s
// RUN: %check=gpu-shared-write --strict %s -- -acc | %expect %s --check-prefixes=CHECK,STRICT

void scratch(float *out, int n) {
  float work[4];
#pragma acc parallel loop create(work)
  for (int i = 0; i < n; ++i) {
    for (int k = 0; k < 4; ++k)
      work[k] = i * k;
      // CHECK: :[[@LINE-1]]:{{.*}} warning: parallel iterations write different values to 'work' at the same address; give each its own [gpu-shared-write]
      // CHECK: :[[@LINE-4]]:{{.*}} note: this loop runs in parallel
    out[i] = work[1];
  }
}

struct Basis {
  double last;
#pragma acc routine seq
  double at(double x) {
    last = x * x;
    // CHECK: :[[@LINE-1]]:{{.*}} warning: parallel iterations write different values to 'last'
    // CHECK: note: 'Basis::at' is called here
    return last;
  }
};
void member(Basis &b, double *x, int n) {
#pragma acc parallel loop
  for (int i = 0; i < n; ++i)
    x[i] = b.at(x[i]);
}

int mode;
#pragma acc declare create(mode)
#pragma acc routine seq
int toggles() {
  mode = 0;
  // CHECK: :[[@LINE-1]]:{{.*}} warning: parallel iterations write different values to 'mode'
  // CHECK: note: another value is stored here
  const int seen = mode;
  mode = 1;
  return seen;
}
void global(int *out, int n) {
#pragma acc kernels loop independent
  for (int i = 0; i < n; ++i)
    out[i] = toggles();
}

void counter(const int *x, int *count, int *largest, int n) {
#pragma acc parallel loop
  for (int i = 0; i < n; ++i) {
    if (x[i] > 0)
      ++*count;
      // CHECK: :[[@LINE-1]]:{{.*}} warning: parallel iterations update 'count' at the same address with no atomic
    if (x[i] > *largest)
      *largest = x[i];
      // CHECK: :[[@LINE-1]]:{{.*}} warning: parallel iterations write different values to 'largest'
  }
}

void innerLoop(const float *a, float *y, int n) {
#pragma acc parallel loop collapse(2)
  for (int i = 0; i < n; ++i)
    for (int j = 0; j < n; ++j)
      y[i] += a[i * n + j];
      // CHECK: :[[@LINE-1]]:{{.*}} warning: parallel iterations update 'y'
}

void search(const int *x, int *found, int n) {
#pragma acc parallel loop
  for (int i = 0; i < n; ++i)
    if (x[i] == 42)
      *found = i;
      // STRICT: :[[@LINE-1]]:{{.*}} warning: parallel iterations write different values to 'found'
}

// Left alone.

void ownAddress(float *a, const int *index, const int *start, int n) {
#pragma acc parallel loop
  for (int i = 0; i < n; ++i) {
    a[2 * i + 1] = i;
    a[index[i]] += 1;
    for (int j = start[i]; j < start[i + 1]; ++j)
      a[j] = i;
  }
}

void clauses(float *a, float *heap, int n) {
  float work[4], sums[4] = {};
#pragma acc parallel loop private(work, heap[0:4]) reduction(+ : sums)
  for (int i = 0; i < n; ++i) {
    float own[4];
    own[0] = work[0] = heap[0] = i;
    sums[0] += own[0];
#pragma acc atomic update
    a[0] += i;
  }
#pragma acc parallel loop seq
  for (int i = 0; i < n; ++i)
    a[0] += i;
#pragma acc serial loop
  for (int i = 0; i < n; ++i)
    a[0] += i;
#pragma acc kernels loop
  for (int i = 0; i < n; ++i)
    a[0] += i;
#pragma acc parallel loop auto
  for (int i = 0; i < n; ++i)
    a[0] += i;
#pragma acc parallel loop gang num_gangs(1)
  for (int i = 0; i < n; ++i)
    a[0] += i;
}

void countersListedAsPrivate(float *a, int n) {
  int i, j;
#pragma acc parallel loop collapse(2) private(i, j)
  for (i = 0; i < n; ++i)
    for (j = 0; j < n; ++j)
      a[i * n + j] += 1;
}

float scalars(float *a, int n) {
  float temporary, sum = 0, copied = 0;
#pragma acc parallel loop copy(copied)
  for (int i = 0; i < n; ++i) {
    temporary = a[i];
    sum += temporary;
    copied += temporary;
  }
  return sum + copied;
}

void indexFromAnAtomic(int *list, int *next, int n) {
#pragma acc parallel loop
  for (int i = 0; i < n; ++i) {
    int slot;
#pragma acc atomic capture
    slot = next[0]++;
    list[slot] = i;
  }
}

void oneIterationOrOneValue(float *a, int *flag, int n) {
#pragma acc parallel loop
  for (int i = 0; i < n; ++i) {
    if (i == n - 1)
      a[0] = i;
    if (a[i + 1] < 0)
      *flag = 1;
  }
}

// What the construct makes private, each gang has for itself.
void gangsOwn(float *in, float *out) {
  float row[100];
#pragma acc parallel private(row)
  {
#pragma acc loop gang
    for (int i = 0; i < 10; ++i) {
#pragma acc loop worker
      for (int k = 0; k < 100; ++k)
        row[k] = in[i * 100 + k];
      out[i] = row[7];
    }
  }
}
