// Values are exact enough to tell which paths there are.
// REQUIRES: cuda
// RUN: %check=gpu-* %s -- -fopenmp | %expect %s

__global__ void shifted(float *a) {
  unsigned before = threadIdx.x - 1;
  if (before < 32)
    a[before] = 0;
}

// CHECK: :[[@LINE+1]]:{{.*}} warning: {{.*}} [gpu-out-of-bounds]
__global__ void behind(float *a) { a[threadIdx.x + 1] = 0; }

void wraps() {
  float *a;
  cudaMalloc(&a, 32 * sizeof(float));
  shifted<<<1, 64>>>(a);
  behind<<<1, 32>>>(a);
  cudaFree(a);
}

void firstTrip(int steps) {
  float *a = nullptr;
  bool first = true;
  for (int i = 0; i < steps; ++i) {
    if (first)
      cudaMalloc(&a, 64);
    first = false;
    cudaMemset(a, 0, 64);
  }
  cudaFree(a);
}

void hostConstruct() {
  float *a;
  cudaMalloc(&a, 16 * sizeof(float));
#pragma omp parallel num_threads(1)
  {
    // CHECK: :[[@LINE+1]]:{{.*}} warning: {{.*}} [gpu-out-of-bounds]
    cudaMemset(a, 0, 17 * sizeof(float));
  }
  cudaFree(a);
}

bool anyLeft();

__global__ void step(float *a) { a[0] = 0; }

#define EIGHT(call) call; call; call; call; call; call; call; call

void leaksAfterManyLaunches() {
  float *a;
  // CHECK: :[[@LINE+1]]:{{.*}} warning: {{.*}} [gpu-leak]
  cudaMalloc(&a, 64);
  EIGHT(EIGHT((step<<<1, 1>>>(a))));
  if (anyLeft())
    return;
  cudaFree(a);
}

bool option(const char *);

void sameFlagAfterAReturn(bool managed, bool pinned) {
  float *a;
  if (managed) {
    cudaMallocManaged(&a, 64);
  } else if (pinned) {
    cudaMallocHost(&a, 64);
    if (!anyLeft()) {
      cudaFreeHost(a);
      return;
    }
  } else {
    a = new float[16];
  }
  if (managed)
    cudaFree(a);
  else if (pinned)
    cudaFreeHost(a);
  else
    delete[] a;
}

void combinationThatHasReturned(bool managed, bool pinned) {
  float *a;
  if (managed)
    cudaMallocManaged(&a, 64);
  else if (pinned)
    return;
  else
    a = new float[16];
  if (managed)
    cudaFree(a);
  else if (pinned)
    cudaFreeHost(a);
  else
    delete[] a;
}

void optionReadTwice() {
  float *host, *device;
  if (option("managed"))
    cudaMallocManaged(&host, 64);
  else
    host = new float[16];
  if (option("managed"))
    device = host;
  else
    cudaMalloc(&device, 64);
  cudaFree(device);
}

bool converged(int step);
void freedOnce(int steps) {
  float *scratch;
  cudaMalloc(&scratch, 64);
  bool released = converged(-1);
  if (released)
    cudaFree(scratch);
  for (int step = 0; step < steps; ++step)
    if (converged(step) && !released) {
      released = true;
      cudaFree(scratch);
    }
  if (!released)
    cudaFree(scratch);
}

static void next(int &done) { done += 2; }

// A function that the loop calls keeps its count.
void countedElsewhere(int rounds) {
  float *rows;
  cudaMalloc(&rows, rounds * 2 * sizeof(float));
  int done = 0;
  for (int round = 0; round < rounds; ++round) {
    next(done);
    cudaMemset(rows + done, 0, 2 * sizeof(float));
    // CHECK: :[[@LINE-1]]:{{.*}} warning: {{.*}} [gpu-out-of-bounds]
  }
  cudaFree(rows);
}
