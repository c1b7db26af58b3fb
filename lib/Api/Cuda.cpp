// The CUDA runtime, driver and device APIs.

#include "Api/Function.h"
#include "llvm/ADT/STLExtras.h"

namespace gputidy::api {

using enum Effect;
using enum Role;

constexpr Function Runtime[] = {
    {"cudaMalloc", Allocate, {Out, Bytes}, 0, Space::Device},
    {"cudaMallocAsync", Allocate, {Out, Bytes}, Async, Space::Device},
    {"cudaMallocFromPoolAsync", Allocate, {Out, Bytes}, Async, Space::Device},
    {"cudaMallocPitch",
     Allocate,
     {Out, PitchOut, Bytes, Rows},
     0,
     Space::Device},
    {"cudaMalloc3D", Allocate, {Out}, 0, Space::Device},
    {"cudaMallocManaged", Allocate, {Out, Bytes}, 0, Space::Managed},
    {"cudaMallocHost", Allocate, {Out, Bytes}, 0, Space::Pinned},
    {"cudaHostAlloc", Allocate, {Out, Bytes}, 0, Space::Pinned},
    {"cudaFree", Release, {Pointer}, Blocks},
    {"cudaFreeAsync", Release, {Pointer, Stream}, Async},
    {"cudaFreeHost", Release, {Pointer}, Blocks, Space::Pinned},
    {"cudaHostRegister", Register, {Pointer, Bytes}},
    {"cudaHostUnregister", Unregister, {Pointer}},
    {"cudaHostGetDevicePointer", Alias, {Out, Pointer}},
    {"cudaGetSymbolAddress", Alias, {Out, FromSymbol}},

    {"cudaMemcpy", Copy, {To, From, Bytes}, Blocks},
    {"cudaMemcpyAsync", Copy, {To, From, Bytes, Other, Stream}, Async},
    {"cudaMemcpyPeer", Copy, {To, Other, From, Other, Bytes}, Blocks},
    {"cudaMemcpyPeerAsync",
     Copy,
     {To, Other, From, Other, Bytes, Stream},
     Async},
    {"cudaMemcpy2D", Copy, {To, Other, From, Other, Bytes, Rows}, Blocks},
    {"cudaMemcpy2DAsync",
     Copy,
     {To, Other, From, Other, Bytes, Rows, Other, Stream},
     Async},
    {"cudaMemcpyToSymbol", Copy, {ToSymbol, From, Bytes, Offset}, Blocks},
    {"cudaMemcpyToSymbolAsync",
     Copy,
     {ToSymbol, From, Bytes, Offset, Other, Stream},
     Async},
    {"cudaMemcpyFromSymbol", Copy, {To, FromSymbol, Bytes, Offset}, Blocks},
    {"cudaMemcpyFromSymbolAsync",
     Copy,
     {To, FromSymbol, Bytes, Offset, Other, Stream},
     Async},
    {"cudaMemcpyToArray", Copy, {Other, Other, Other, From, Bytes}, Blocks},
    {"cudaMemcpyFromArray", Copy, {To, Other, Other, Other, Bytes}, Blocks},
    {"cudaMemcpy2DToArray",
     Copy,
     {Other, Other, Other, From, Other, Bytes, Rows},
     Blocks},
    {"cudaMemcpy2DToArrayAsync",
     Copy,
     {Other, Other, Other, From, Other, Bytes, Rows, Other, Stream},
     Async},
    {"cudaMemcpy2DFromArray",
     Copy,
     {To, Other, Other, Other, Other, Bytes, Rows},
     Blocks},
    {"cudaMemcpy2DFromArrayAsync",
     Copy,
     {To, Other, Other, Other, Other, Bytes, Rows, Other, Stream},
     Async},
    {"cudaMemset", Fill, {To, Other, Bytes}},
    {"cudaMemsetAsync", Fill, {To, Other, Bytes, Stream}, Async},
    {"cudaMemset2D", Fill, {To, Other, Other, Bytes, Rows}},
    {"cudaMemset2DAsync", Fill, {To, Other, Other, Bytes, Rows, Stream}, Async},
    {"cudaMemPrefetchAsync", None},
    {"cudaMemAdvise", None},
    {"cudaStreamAttachMemAsync", None},

    {"cudaStreamCreate", CreateHandle, {Out}},
    {"cudaStreamCreateWithFlags", CreateHandle, {Out, StreamFlags}},
    {"cudaStreamCreateWithPriority", CreateHandle, {Out, StreamFlags}},
    {"cudaEventCreate", CreateHandle, {Out}},
    {"cudaEventCreateWithFlags", CreateHandle, {Out}},
    {"cudaStreamDestroy", None},
    {"cudaEventDestroy", None},
    {"cudaDeviceSynchronize", Wait},
    {"cudaThreadSynchronize", Wait},
    {"cudaDeviceReset", Wait},
    {"cudaStreamSynchronize", Wait, {Stream}},
    {"cudaEventSynchronize", Wait, {Event}},
    // A query that the program goes on from is taken to have said "done".
    {"cudaStreamQuery", Wait, {Stream}, Asks},
    {"cudaEventQuery", Wait, {Event}, Asks},
    {"cudaEventRecord", Order, {Follower, Stream}},
    {"cudaEventRecordWithFlags", Order, {Follower, Stream}},
    {"cudaStreamWaitEvent", Order, {Follower, Event}},
    {"cudaStreamBeginCapture", BeginCapture},
    {"cudaStreamBeginCaptureToGraph", BeginCapture},
    {"cudaStreamEndCapture", EndCapture, {Other, Out}},

    {"cudaDeviceSetLimit", SetLimit, {Limit, Bytes}},
    {"cudaThreadSetLimit", SetLimit, {Limit, Bytes}},
    {"cudaDeviceGetLimit", GetLimit, {Out, Limit}},
    {"cudaThreadGetLimit", GetLimit, {Out, Limit}},
    {"cudaLaunchKernel",
     Launch,
     {Kernel, Grid, Block, Arguments, Other, Stream}},
    {"cudaLaunchCooperativeKernel",
     Launch,
     {Kernel, Grid, Block, Arguments, Other, Stream}},
    {"dim3::*", Transparent},
};

constexpr Function Driver[] = {
    {"cuMemAlloc", Allocate, {Out, Bytes}, 0, Space::Device},
    {"cuMemAllocAsync", Allocate, {Out, Bytes}, Async, Space::Device},
    {"cuMemAllocFromPoolAsync", Allocate, {Out, Bytes}, Async, Space::Device},
    {"cuMemAllocPitch",
     Allocate,
     {Out, PitchOut, Bytes, Rows},
     0,
     Space::Device},
    {"cuMemAllocManaged", Allocate, {Out, Bytes}, 0, Space::Managed},
    {"cuMemAllocHost", Allocate, {Out, Bytes}, 0, Space::Pinned},
    {"cuMemHostAlloc", Allocate, {Out, Bytes}, 0, Space::Pinned},
    {"cuMemFree", Release, {Pointer}, Blocks},
    {"cuMemFreeAsync", Release, {Pointer, Stream}, Async},
    {"cuMemFreeHost", Release, {Pointer}, Blocks, Space::Pinned},
    {"cuMemHostRegister", Register, {Pointer, Bytes}},
    {"cuMemHostUnregister", Unregister, {Pointer}},
    {"cuMemHostGetDevicePointer", Alias, {Out, Pointer}},

    {"cuMemcpy", Copy, {To, From, Bytes}, Blocks},
    {"cuMemcpyHtoD", Copy, {To, From, Bytes}, Blocks},
    {"cuMemcpyDtoH", Copy, {To, From, Bytes}, Blocks},
    {"cuMemcpyDtoD", Copy, {To, From, Bytes}, Blocks},
    {"cuMemcpyPeer", Copy, {To, Other, From, Other, Bytes}, Blocks},
    {"cuMemcpyAsync", Copy, {To, From, Bytes, Stream}, Async},
    {"cuMemcpyHtoDAsync", Copy, {To, From, Bytes, Stream}, Async},
    {"cuMemcpyDtoHAsync", Copy, {To, From, Bytes, Stream}, Async},
    {"cuMemcpyDtoDAsync", Copy, {To, From, Bytes, Stream}, Async},
    {"cuMemcpyPeerAsync", Copy, {To, Other, From, Other, Bytes, Stream}, Async},
    {"cuMemsetD8", Fill, {To, Other, Bytes}},
    {"cuMemsetD8Async", Fill, {To, Other, Bytes, Stream}, Async},

    {"cuStreamCreate", CreateHandle, {Out, StreamFlags}},
    {"cuStreamCreateWithPriority", CreateHandle, {Out, StreamFlags}},
    {"cuEventCreate", CreateHandle, {Out}},
    {"cuStreamDestroy", None},
    {"cuEventDestroy", None},
    {"cuCtxSynchronize", Wait},
    {"cuCtxDestroy", Wait},
    {"cuStreamSynchronize", Wait, {Stream}},
    {"cuEventSynchronize", Wait, {Event}},
    {"cuStreamQuery", Wait, {Stream}, Asks},
    {"cuEventQuery", Wait, {Event}, Asks},
    {"cuEventRecord", Order, {Follower, Stream}},
    {"cuEventRecordWithFlags", Order, {Follower, Stream}},
    {"cuStreamWaitEvent", Order, {Follower, Event}},
    {"cuStreamBeginCapture", BeginCapture},
    {"cuStreamEndCapture", EndCapture, {Other, Out}},
    {"cuCtxSetLimit", SetLimit, {Limit, Bytes}},
    {"cuCtxGetLimit", GetLimit, {Out, Limit}},
};

constexpr Function OnTheDevice[] = {
    {"__syncthreads", Barrier},
    {"__syncthreads_and", Barrier},
    {"__syncthreads_or", Barrier},
    {"__syncthreads_count", Barrier},
    {"__syncwarp", Barrier},
    {"cooperative_groups::sync", Barrier},
    {"cooperative_groups::thread_group::sync", Barrier},
    {"cooperative_groups::thread_block::sync", Barrier},
    {"cooperative_groups::grid_group::sync", Barrier},
    {"cooperative_groups::cluster_group::sync", Barrier},
    {"cooperative_groups::coalesced_group::sync", Barrier},
    {"cooperative_groups::__static_size_thread_block_tile_base::sync", Barrier},

    {"atomicAdd", Atomic, {Pointer}},
    {"atomicSub", Atomic, {Pointer}},
    {"atomicMin", Atomic, {Pointer}},
    {"atomicMax", Atomic, {Pointer}},
    {"atomicInc", Atomic, {Pointer}},
    {"atomicDec", Atomic, {Pointer}},
    {"atomicAnd", Atomic, {Pointer}},
    {"atomicOr", Atomic, {Pointer}},
    {"atomicXor", Atomic, {Pointer}},
    {"atomicCAS", Atomic, {Pointer}, Locks},
    {"atomicExch", Atomic, {Pointer}, Locks},

    {"__mul24", Product},
    {"__umul24", Product},
    {"min", Minimum},
    {"umin", Minimum},
    {"max", Maximum},
    {"umax", Maximum},
};

static bool containsAny(llvm::StringRef Name,
                        llvm::ArrayRef<llvm::StringRef> Parts) {
  return llvm::any_of(
      Parts, [&](llvm::StringRef Part) { return Name.contains(Part); });
}

bool exchangesValues(llvm::StringRef Function) {
  return containsAny(Function, {"_sync", "__shfl", "__any", "__all", "__ballot",
                                "__nvvm", "cub::", "tex", "surf"});
}

bool mayLock(llvm::StringRef Function) {
  return containsAny(Function, {"acquire", "::lock", "_lock", "exchange",
                                "test_and_set", "::wait"});
}

llvm::ArrayRef<Function> cudaRuntimeFunctions() { return Runtime; }
llvm::ArrayRef<Function> cudaDriverFunctions() { return Driver; }
llvm::ArrayRef<Function> cudaDeviceFunctions() { return OnTheDevice; }

} // namespace gputidy::api
