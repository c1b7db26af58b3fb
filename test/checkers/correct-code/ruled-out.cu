// Code that its callers rule out, and neighbours that are not alike.
// RUN: %check=gpu-* %s -- | count 0

template <int Width> __device__ float lastOf(const float *from) {
  float part[Width];
  for (int i = 0; i < Width; ++i)
    part[i] = from[i];
  return part[3];
}

template <int Width> __global__ void pick(float *a) {
  if (Width < 4)
    return;
  a[threadIdx.x] = lastOf<Width>(a + 32);
}

void narrow(float *a) { pick<2><<<1, 32>>>(a); }

template <int Axes> __global__ void inSpace(float *a) {
  float point[Axes];
  for (int axis = 0; axis < Axes; ++axis)
    point[axis] = a[axis];
  a[threadIdx.x + 32] = point[2];
}

template <int Axes> void dispatch(float *a) {
  if (Axes == 2)
    pick<4><<<1, 32>>>(a);
  else
    inSpace<Axes><<<1, 32>>>(a);
}

void inPlane(float *a) { dispatch<2>(a); }

struct Buffers {
  float *device[8];
  float *host[8];
};

float firstOnHost(Buffers &all, int count, int which) {
  for (int i = 0; i < count; ++i)
    cudaMalloc(&all.device[i], 64);
  return all.host[which][0];
}

__global__ void strides(float *a, int first, int second) {
  __shared__ float tile[64];
  tile[threadIdx.x] = a[threadIdx.x];
  __syncthreads();
  a[threadIdx.x] = tile[((1 << first) + (1 << (first + second))) % 64];
}

void shifted(float *a, int first, int second) { strides<<<1, 64>>>(a, first, second); }
