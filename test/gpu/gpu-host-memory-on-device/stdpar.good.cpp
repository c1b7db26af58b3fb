#include <algorithm>
#include <cstdio>
#include <execution>
#include <vector>

int main(int argc, char **) {
  std::vector<float> x(64);
  float value = argc;
  std::for_each(std::execution::par, x.begin(), x.end(), [=](float &v) { v = value; });
  std::puts(x[63] == 1 ? "right result" : "wrong result");
  return x[63] != 1;
}
