// An unsigned number may be the largest one, as when a search finds nothing.
// REQUIRES: cuda
// RUN: %check=gpu-* %s -- | %expect %s

#include <cstdint>
#include <string>
#include <vector>

bool readLine(std::string &line);
__global__ void nothing() {}

void notFound(const std::string &name, float *block) {
  cudaFree(block);
  if (name.find("keep") == std::string::npos)
    cudaFree(block);
  // CHECK: :[[@LINE-1]]:{{.*}} warning: 'block' is freed again
}

void noLimit(size_t limit, float *block) {
  cudaFree(block);
  if (limit != SIZE_MAX)
    return;
  cudaFree(block);
  // CHECK: :[[@LINE-1]]:{{.*}} warning: 'block' is freed again
}

void testedTwice(size_t at, float *block) {
  if (at == (size_t)-1)
    cudaFree(block);
  if ((size_t)-1 != at)
    cudaFree(block);
}

void upToAMark() {
  std::vector<float> values;
  for (std::string line; readLine(line);) {
    if (line.find("END") != std::string::npos)
      break;
    values.push_back(1);
  }
  nothing<<<(values.size() + 15) / 16, 16>>>();
}
