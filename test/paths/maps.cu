// Pointers and sizes are followed through maps.
// REQUIRES: cuda
// RUN: %check=gpu-* %s -- -std=c++17 | %expect %s
// RUN: %check=gpu-* %s -- -std=c++20 | %expect %s

#include <map>
#include <string>
#include <unordered_map>

static float *grab() {
  float *p;
  cudaMalloc(&p, 256);
  return p;
}

void found() {
  std::map<int, float *> blocks;
  float *p = blocks[1] = grab();
  cudaFree(blocks.find(1)->second);
  // CHECK: :[[@LINE+1]]:{{.*}} warning: {{.*}} [gpu-use-after-free]
  cudaFree(p);
}

void byName() {
  std::unordered_map<std::string, float *> fields;
  fields["u"] = grab();
  fields["v"] = grab();
  if (auto it = fields.find("u"); it != fields.end())
    cudaFree(it->second);
  cudaMemset(fields.at("v"), 0, 256);
  // CHECK: :[[@LINE+1]]:{{.*}} warning: {{.*}} [gpu-use-after-free]
  cudaMemset(fields.at("u"), 0, 256);
}

struct Registry {
  std::map<std::string, float *> all;
  void drop(const std::string &name) {
    auto it = all.find(name);
    if (it == all.end())
      return;
    cudaFree((*it).second);
    all.erase(it);
  }
};
void erased(Registry &registry) {
  registry.all["u"] = grab();
  registry.drop("u");
  registry.drop("u");
}

void eachEntry(std::map<int, float *> &blocks) {
  for (auto it = blocks.begin(); it != blocks.end(); ++it)
    cudaFree(it->second);
  for (auto &[key, block] : blocks)
    block = grab();
}

void keyTellsTheKind(const std::map<void *, size_t> &pinned, bool pin) {
  void *p = malloc(64);
  if (pinned.find(p) != pinned.end())
    cudaFreeHost(p);
  else
    free(p);
}

void storedSize(float *host) {
  std::map<std::string, int> sizes;
  sizes["n"] = 128;
  float *p = grab();
  // CHECK: :[[@LINE+1]]:{{.*}} warning: {{.*}} up to byte 512, but it has only 256 [gpu-out-of-bounds]
  cudaMemcpy(p, host, sizes.find("n")->second * sizeof(float), cudaMemcpyHostToDevice);
  cudaFree(p);
}

void freedInALoopAndAgain() {
  std::map<std::string, float *> fields;
  float *u = fields["u"] = grab();
  for (auto &[name, block] : fields)
    cudaFree(block);
  // CHECK: :[[@LINE+1]]:{{.*}} warning: {{.*}} [gpu-use-after-free]
  cudaFree(u);
}

void allFreedInALoop() {
  std::map<int, float *> blocks;
  blocks[1] = grab();
  blocks[2] = grab();
  for (auto it = blocks.begin(); it != blocks.end(); ++it)
    cudaFree(it->second);
}

void inserted() {
  std::map<std::string, float *> fields;
  float *u = grab(), *v = grab();
  fields.emplace("u", u);
  fields.insert({"v", v});
  for (auto &[name, data] : fields)
    cudaFree(data);
  // CHECK: :[[@LINE+1]]:{{.*}} warning: {{.*}} [gpu-use-after-free]
  cudaFree(v);
}

void erased() {
  std::map<int, float *> blocks;
  blocks[1] = grab();
  float *kept = blocks[2] = grab();
  for (auto it = blocks.begin(); it != blocks.end();)
    if (it->first == 1) {
      cudaFree(it->second);
      it = blocks.erase(it);
    } else {
      ++it;
    }
  cudaFree(kept);
}

void leastKey() {
  std::map<std::string, float *> fields;
  float *z = fields["z"] = grab();
  fields["a"] = grab();
  cudaFree(fields.begin()->second);
  cudaFree(z);
}
