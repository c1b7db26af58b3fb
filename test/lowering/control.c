// RUN: gpu-tidy --dump=program %s -- | FileCheck %s
int choose(int n) {
  switch (n) {
  case 1:
    n += 2;
  case 2:
    break;
  default:
    return -1;
  }
  return n > 0 && n < 9 ? n : 0;
}
// CHECK-LABEL: function choose(n: 'int')
// CHECK:      bind[%1](load(n))
// CHECK:      if binary[== 'int'](%1, 1)
// CHECK-NEXT:   jump L1
// CHECK:      jump L3
// CHECK-NEXT: L1:
// CHECK-NEXT: update[+ 'int' local](n, 2)
// CHECK-NEXT: L2:
// CHECK:      return select(and(binary[> 'int'](load(n), 0), binary[< 'int'](load(n), 9)), load(n), 0)

void loops(unsigned n, short *out) {
  for (unsigned i = 0; i < n; ++i) {
    if (i == 3)
      continue;
    out[i] = i;
  }
  do
    --n;
  while (n);
again:
  if (out[0])
    goto again;
}
// CHECK-LABEL: function loops
// CHECK:      loop L1 while binary[< 'unsigned int'](load(i), load(n))
// CHECK:          jump L2
// CHECK-NEXT:   store(offset[+ 'short' counted](load(out), load(i)), convert['short'](load(i)))
// CHECK-NEXT:   L2:
// CHECK-NEXT: next
// CHECK-NEXT:   update[+ 'unsigned int' local](i, 1)
// CHECK-NEXT: do-loop L3 while load(n)
// CHECK:      L4:
// CHECK-NEXT: loop L5 while
// CHECK:          jump L4
// CHECK-NEXT:   jump L5
// CHECK-NEXT:   L4:

struct pair { int first; double second; };
static struct pair shared = {1, 2.5};
unsigned long members(struct pair *p) {
  *p = shared;
  return p->second + sizeof(struct pair);
}
// CHECK-LABEL: function members
// CHECK: copy['pair'](load(p),
// CHECK: load(member[second 8](load(p))), convert['double'](sizeof['pair'](16))

void unknown(float _Complex z, float *out) {
  *out = __real__ z;
  __asm__("nop");
}
// CHECK-LABEL: function unknown
// CHECK: assembly
// CHECK: global shared: 'pair' fixed in host global memory = {{.*}} store(member[second 8](shared), 2.500000e+00)
