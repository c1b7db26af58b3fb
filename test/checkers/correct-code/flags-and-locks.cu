// REQUIRES: cuda
// RUN: %check='gpu-*' %s -- | %expect %s

// A polled flag or a lock orders accesses with no call that waits.

#include <atomic>
#include <sched.h>

struct Mailbox {
  int value;
  volatile int ready;
};
__global__ void post(Mailbox *box) {
  box->value = 1;
  __threadfence_system();
  box->ready = 1;
}
__global__ void announce(int *value, int *flag) {
  *value = 1;
  __threadfence_system();
  atomicExch_system(flag, 1);
}

template <class Wait> static int afterPost(Wait wait) {
  Mailbox *box;
  cudaMallocHost(&box, sizeof *box);
  box->ready = 0;
  post<<<1, 1>>>(box);
  wait(box);
  std::atomic_thread_fence(std::memory_order_acquire);
  int value = box->value;
  cudaDeviceSynchronize();
  cudaFreeHost(box);
  return value;
}

int flagInStruct() {
  return afterPost([](Mailbox *box) {
    do
      sched_yield();
    while (!box->ready);
  });
}

int flagWithBreak() {
  return afterPost([](Mailbox *box) {
    for (;;) {
      int seen = box->ready;
      if (seen)
        break;
    }
  });
}

static bool isReady(const Mailbox *box) { return box->ready; }
int flagInHelper() {
  return afterPost([](Mailbox *box) {
    while (!isReady(box)) {
    }
  });
}

int atomicLoad() {
  int *words;
  cudaMallocHost(&words, 2 * sizeof(int));
  words[1] = 0;
  announce<<<1, 1>>>(words, words + 1);
  while (!__atomic_load_n(words + 1, __ATOMIC_ACQUIRE)) {
  }
  int value = words[0];
  cudaDeviceSynchronize();
  cudaFreeHost(words);
  return value;
}

int standardAtomic() {
  int *value;
  std::atomic<int> *flag;
  cudaMallocHost(&value, sizeof *value);
  cudaMallocHost(&flag, sizeof *flag);
  flag->store(0);
  announce<<<1, 1>>>(value, (int *)flag);
  while (flag->load() == 0) {
  }
  int result = *value;
  cudaDeviceSynchronize();
  cudaFreeHost(value);
  cudaFreeHost(flag);
  return result;
}

__global__ void serve(volatile int *stop) {
  while (!*stop) {
  }
}
void hostRaisesFlag() {
  int *stop;
  cudaMallocHost(&stop, sizeof *stop);
  *stop = 0;
  serve<<<1, 1>>>(stop);
  *(volatile int *)stop = 1;
  cudaDeviceSynchronize();
  cudaFreeHost(stop);
}

struct Mutex {
  int *word;
  __device__ void lock() {
    while (atomicCAS(word, 0, 1))
      __nanosleep(20);
    __threadfence();
  }
  __device__ void unlock() {
    __threadfence();
    atomicExch(word, 0);
  }
};
__global__ void spin(Mutex mutex, volatile int *sum) {
  mutex.lock();
  *sum = *sum + threadIdx.x;
  mutex.unlock();
}

__global__ void tryLock(int *word, volatile int *sum) {
  for (bool done = false; !done;)
    if (atomicExch(word, 1) == 0) {
      __threadfence();
      *sum = *sum + threadIdx.x;
      __threadfence();
      atomicExch(word, 0);
      done = true;
    }
}

__device__ unsigned issued, served, arrived;
__global__ void ticket(volatile int *sum) {
  const unsigned mine = atomicInc(&issued, ~0u);
  while (atomicAdd(&served, 0) != mine) {
  }
  __threadfence();
  *sum = *sum + threadIdx.x;
  __threadfence();
  atomicAdd(&served, 1);
}

__global__ void lastBlock(volatile int *parts, int *sum) {
  __shared__ bool last;
  if (threadIdx.x == 0) {
    parts[blockIdx.x] = blockIdx.x;
    __threadfence();
    last = atomicInc(&arrived, gridDim.x) == gridDim.x - 1;
  }
  __syncthreads();
  if (last && threadIdx.x == 0) {
    for (int i = 0; i < gridDim.x; ++i)
      *sum += parts[i];
    arrived = 0;
  }
}

__global__ void inTurn(volatile unsigned *turn, volatile int *sum) {
  if (threadIdx.x == 0) {
    while (*turn != blockIdx.x) {
    }
    __threadfence();
    *sum = *sum + blockIdx.x;
    __threadfence();
    *turn = blockIdx.x + 1;
  }
}

__global__ void beforeLock(Mutex mutex, int *sum) {
  *sum += threadIdx.x;
  // CHECK: :[[@LINE-1]]:{{.*}} warning: threads that differ in threadIdx.x update 'sum'
  mutex.lock();
  mutex.unlock();
}

void launch(int *word, int *parts, int *sum, unsigned *turn) {
  spin<<<4, 64>>>(Mutex{word}, sum);
  tryLock<<<4, 64>>>(word, sum);
  ticket<<<4, 64>>>(sum);
  lastBlock<<<4, 64>>>(parts, sum);
  inTurn<<<4, 64>>>(turn, sum);
  beforeLock<<<4, 64>>>(Mutex{word}, sum);
}

int neverPolled() {
  Mailbox *box;
  cudaMallocHost(&box, sizeof *box);
  post<<<1, 1>>>(box);
  int value = box->value;
  // CHECK: :[[@LINE-1]]:{{.*}} warning: the host reads 'box' while a kernel on the default stream may still write it
  cudaDeviceSynchronize();
  cudaFreeHost(box);
  return value;
}

__device__ int word;
__global__ void lockedInPtx(volatile int *total) {
  int old;
  asm volatile("{ .reg .pred p; L: atom.acquire.gpu.cas.b32 %0, [%1], 0, 1; setp.ne.b32 p, %0, 0; @p bra L; }"
               : "=r"(old) : "l"(&word) : "memory");
  *total += threadIdx.x;
  __threadfence();
  atomicExch(&word, 0);
}
void runLockedInPtx(int *total) { lockedInPtx<<<4, 64>>>(total); }
