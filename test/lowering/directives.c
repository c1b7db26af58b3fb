// RUN: gpu-tidy --dump=program %s -- | FileCheck %s
// RUN: gpu-tidy --dump=program %s -- -x c++ | FileCheck %s
void scale(float *a, float *b, int n, int on) {
  float sum = 0;
#pragma acc enter data create(b[0:n])
#pragma acc parallel loop gang copyin(a[1:n]) present(b[0:n]) reduction(+:sum) async(2) if(on)
  for (int i = 0; i < n; ++i)
    sum += b[i] = a[i + 1];
#pragma acc update self(b[0:n]) wait(2)
#pragma acc exit data delete(b[0:n])
}
// CHECK:      enter map(offset[+ 'float'](load(b), 0) : load(n) x 'float')
// CHECK-NEXT: compute if({{.*}}load(on){{.*}}) queue(2) loops(1) blocks map-in(offset[+ 'float'](load(a), 1) : load(n) x 'float') map-present({{.*}}) reduction(sum)
// CHECK:        loop L1 while
// CHECK:      update map-{{.*}}present({{.*}}) wait(2)
// CHECK-NEXT: exit map(
