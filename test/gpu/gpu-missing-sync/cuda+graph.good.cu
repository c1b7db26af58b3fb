#include "../common.h"

__global__ void fillLate(float *x) {
  dawdle();
  x[threadIdx.x] = 1;
}

int main() {
  float *x;
  CHECK(cudaMallocHost(&x, 64 * sizeof(float)));
  x[63] = 0;
  cudaStream_t s;
  CHECK(cudaStreamCreate(&s));
  cudaGraph_t graph;
  cudaGraphExec_t run;
  CHECK(cudaStreamBeginCapture(s, cudaStreamCaptureModeGlobal));
  fillLate<<<1, 64, 0, s>>>(x);
  CHECK(cudaStreamEndCapture(s, &graph));
  CHECK(cudaGraphInstantiate(&run, graph, 0));
  CHECK(cudaGraphLaunch(run, s));
  CHECK(cudaDeviceSynchronize());
  const int status = verdict(x[63] == 1);
  CHECK(cudaDeviceSynchronize());
  CHECK(cudaFreeHost(x));
  return status;
}
