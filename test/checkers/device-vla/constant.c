// In C a `const int` makes a VLA by the standard, but its size is fixed.
// RUN: %check=gpu-device-vla %s -- | %expect %s

#pragma acc routine seq
int sizes(int n) {
  const int width = 8;
  int fixed[width];
  int varying[n];
  // CHECK: :[[@LINE-1]]:{{.*}} warning: 'varying'
  return sizeof fixed + sizeof varying;
}
