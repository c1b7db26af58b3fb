// RUN: %check=gpu-device-vla %s -- -acc | %expect %s
// RUN: %check=gpu-device-vla %s -- -acc=multicore | count 0
// RUN: %check=gpu-device-vla %s -- -acc=host | count 0

static double helper(int n) {
  double work[n];
  // CHECK: :[[@LINE-1]]:{{.*}} warning: 'work' has the run-time size 'n' in device code{{.*}} [gpu-device-vla]
  // CHECK: note: 'helper' is called here
  // CHECK: note: 'middle' is called here
  // CHECK: note: device code starts here, in an OpenACC compute region
  work[0] = 1;
  return work[0];
}
static double middle(int n) { return helper(n + 1); }

void region(double *out, int n) {
#pragma acc parallel loop copyout(out[0:n])
  for (int i = 0; i < n; ++i) {
    double rows[3][n * 2];
    // CHECK: :[[@LINE-1]]:{{.*}} warning: 'rows' has the run-time size 'n * 2'
    out[i] = middle(n) + sizeof rows;
  }
}

struct Cell {
  int terms;
#pragma acc routine seq
  double sum() const;
};
double Cell::sum() const {
  double parts[terms];
  // CHECK: :[[@LINE-1]]:{{.*}} warning: 'parts' has the run-time size 'terms'
  // CHECK: note: device code starts here, in acc routine 'Cell::sum'
  return sizeof parts;
}

int named(int n) {
  int list[n];
  // CHECK: :[[@LINE-1]]:{{.*}} warning: 'list'
  return sizeof list;
}
#pragma acc routine(named) seq

#pragma acc routine seq
template <class T> T generic(int n) {
  T items[n];
  // CHECK: :[[@LINE-1]]:{{.*}} warning: 'items'
  return sizeof items;
}
template int generic<int>(int);
template float generic<float>(int);

// Left alone.

constexpr int Width = 8;
#pragma acc routine seq
template <int N> int constantSizes() {
  const int local = 4;
  int a[Width], b[N], c[local];
  return sizeof a + sizeof b + sizeof c;
}
template int constantSizes<3>();

int hostOnly(int n) {
  int list[n];
#pragma acc parallel loop copyout(list[0:n])
  for (int i = 0; i < n; ++i)
    list[i] = i;
  return list[0];
}

int replacedOnDevice(int n) {
  int list[n];
  return sizeof list;
}
#pragma acc routine(replacedOnDevice) seq bind("other")
