#include "../common.h"

__global__ void fill(float *x) { x[threadIdx.x] = 1; }

int main() {
  float *x;
  CHECK(cudaMalloc(&x, 64 * sizeof(float)));
  cudaStream_t s;
  CHECK(cudaStreamCreate(&s));
  cudaGraph_t graph;
  cudaGraphExec_t run;
  CHECK(cudaStreamBeginCapture(s, cudaStreamCaptureModeGlobal));
  fill<<<1, 64, 0, s>>>(x);
  CHECK(cudaStreamEndCapture(s, &graph));
  CHECK(cudaGraphInstantiate(&run, graph, 0));
  CHECK(cudaGraphLaunch(run, s));
  CHECK(cudaStreamSynchronize(s));
  CHECK(cudaFree(x));
  return verdict(1);
}
