// REQUIRES: cuda
// RUN: %check=gpu-shallow-copy %s -- | %expect %s

struct List {
  int n;
  float *items;
};
template <class T> T *upload(const T *h, int n = 1) {
  T *d;
  cudaMalloc(&d, n * sizeof(T));
  cudaMemcpy(d, h, n * sizeof(T), cudaMemcpyHostToDevice);
  return d;
}

__global__ void member(List *list) { list->items[0] = 1; }
// CHECK: :[[@LINE-1]]:{{.*}} warning: device code follows 'list->items', which still points to host heap memory; copy what it points to as well [gpu-shallow-copy]
// CHECK: note: 'd' gets the pointer here
__global__ void managed(List *list) { list->items[0] = 1; }
// CHECK: :[[@LINE-1]]:{{.*}} warning: device code follows 'list->items'
__global__ void table(float **rows) { rows[threadIdx.x][0] = 1; }
// CHECK: :[[@LINE-1]]:{{.*}} warning: device code follows 'rows'

struct Shape {
  __host__ __device__ virtual float area() const { return 1; }
};
__global__ void measure(const Shape *s, float *out) { *out = s->area(); }
// CHECK: :[[@LINE-1]]:{{.*}} warning: device code makes a virtual call on an object that the host has constructed

void shallow(float *out, int n) {
  List list = {4, new float[4]}, *shared;
  member<<<1, 1>>>(upload(&list));
  cudaMallocManaged(&shared, sizeof(List));
  shared->items = new float[4];
  managed<<<1, 1>>>(shared);
  float **rows = new float *[n];
  for (int i = 0; i < n; ++i)
    rows[i] = new float[4];
  table<<<1, n>>>(upload(rows, n));
  Shape shape;
  measure<<<1, 1>>>(upload(&shape), out);
}

// Left alone.

__global__ void use(List *lists) { lists[threadIdx.x].items[0] = 1; }
__global__ void useFirst(List *list) { list->items[0] = 1; }
__global__ void countOnly(List *list, int *out) { *out = list->n; }
__global__ void construct(Shape *s) { new (s) Shape; }
__global__ void measureOwn(const Shape *s, float *out) { *out = s->area(); }

void deep(int *out, float *area, int n) {
  float *items = upload(new float[4], 4);
  List ofDevicePointers = {4, items}, ofHostPointers = {4, new float[4]};
  useFirst<<<1, 1>>>(upload(&ofDevicePointers));
  List *d = upload(&ofHostPointers);
  countOnly<<<1, 1>>>(d, out);
  cudaMemcpy(&d->items, &items, sizeof items, cudaMemcpyHostToDevice);
  useFirst<<<1, 1>>>(d);

  List *many = new List[n];
  for (int i = 0; i < n; ++i)
    many[i].items = new float[4];
  d = upload(many, n);
  for (int i = 0; i < n; ++i) {
    float *own = upload(many[i].items, 4);
    cudaMemcpy(&d[i].items, &own, sizeof own, cudaMemcpyHostToDevice);
  }
  use<<<1, n>>>(d);

  Shape shape, *copy = upload(&shape);
  construct<<<1, 1>>>(copy);
  measureOwn<<<1, 1>>>(copy, area);
}
