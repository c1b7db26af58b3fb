#include "../common.h"

struct List {
  float *items;
};

__global__ void fill(List *list) { list->items[threadIdx.x] = 1; }

int main() {
  List *list;
  CHECK(cudaMallocManaged(&list, sizeof(List)));
  CHECK(cudaMallocManaged(&list->items, 64 * sizeof(float)));
  fill<<<1, 64>>>(list);
  CHECK(cudaDeviceSynchronize());
  const bool isRight = list->items[63] == 1;
  CHECK(cudaFree(list->items));
  CHECK(cudaFree(list));
  return verdict(isRight);
}
