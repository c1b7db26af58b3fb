// REQUIRES: cuda
// RUN: %check='gpu-*' %s -- -std=c++17 | %expect %s

// A test that goes through the standard library or a bit-field is not followed. Where one of its arms treats the memory
// rightly, the other is not known to run.

#include <atomic>
#include <bitset>
#include <cstdlib>
#include <cstring>
#include <optional>
#include <string>
#include <variant>
#include <vector>

#define RELEASE_BY(setup, test) { void *p; cudaMallocHost(&p, 64); setup; if (test) cudaFreeHost(p); else free(p); }
struct Bits { unsigned pinned : 1, owned : 1; };
using Either = std::variant<int, float>;

void text() RELEASE_BY(std::string kind = "pinned", kind == "pinned")
void literal() RELEASE_BY(const char *kind = "pinned", !strcmp(kind, "pinned"))
void optional() RELEASE_BY(std::optional<int> node = 1, node.has_value())
void variant() RELEASE_BY(Either kind = 1, kind.index() == 0)
void atomic() RELEASE_BY(std::atomic<bool> pinned{true}, pinned)
void packed() RELEASE_BY(std::vector<bool> locked(2); locked[1] = true, locked[1])
void bitset() RELEASE_BY(std::bitset<8> flags; flags.set(1), flags.test(1))
void copiedBits() RELEASE_BY(Bits first{1}; Bits second = first, second.pinned)
void updatedBits() RELEASE_BY(Bits flags{}; flags.pinned |= 1, flags.pinned)

static float first(const float *data, const std::string &where) {
  float value;
  if (where == "gpu")
    cudaMemcpy(&value, data, sizeof value, cudaMemcpyDeviceToHost);
  else
    value = data[0];
  return value;
}

static void fetch(float *to, const float *from, const char *where) {
  if (strcmp(where, "gpu") == 0)
    cudaMemcpy(to, from, sizeof *to, cudaMemcpyDeviceToHost);
  else
    cudaMemcpy(to, from, sizeof *to, cudaMemcpyHostToHost);
}

float byName() {
  float *d, value;
  cudaMalloc(&d, sizeof *d);
  cudaMemset(d, 0, sizeof *d);
  fetch(&value, d, "gpu");
  value += first(d, "gpu");
  cudaFree(d);
  return value;
}

void noArmIsRight(const std::string &kind) {
  void *p;
  cudaMallocHost(&p, 64);
  if (kind == "device")
    cudaFree(p);
  // CHECK: :[[@LINE-1]]:{{.*}} warning: 'cudaFree' is given 'p'
  else
    free(p);
  // CHECK: :[[@LINE-1]]:{{.*}} warning: 'free' is given 'p'
}
