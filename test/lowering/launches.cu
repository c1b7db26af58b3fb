// RUN: gpu-tidy --cuda-path=builtin --dump=program %s -- -rdc=true | FileCheck %s
// RUN: gpu-tidy --cuda-path=builtin --dump=events %s -- -rdc=true | FileCheck %s --check-prefix=EVENTS
__global__ void fill(float *a, int n) {
  const int i = blockIdx.x * blockDim.x + threadIdx.x;
  if (i < n)
    a[i] = 1;
}

void run(cudaStream_t s) {
  float *a;
  cudaMalloc(&a, 100 * sizeof(float));
  fill<<<2, 64, 0, s>>>(a, 100);
  cudaFree(a);
}
// CHECK-LABEL: function run
// CHECK:      call cudaMalloc(a, binary[* 'unsigned long'](convert['unsigned long'](100), sizeof['float'](4)))
// CHECK-NEXT: launch({{.*}}load(s){{.*}}) fill(load(a), 100)
// CHECK-LABEL: kernel fill
// CHECK: binary[* 'unsigned int'](grid[3], grid[0 size]), grid[0])

// EVENTS: 11:3: allocate 'a'{device memory 400} cudaMalloc bytes=400 sizeof='float'
// EVENTS: 13:3: release cudaFree
// EVENTS: 12:3: launch (kernel 'fill') block=[64, 1, 1] grid=[2, 1, 1]
// EVENTS: 6:5: device-write a 'a'{device memory 400}+{{.*}} bytes=4 {{.*}}guards=
