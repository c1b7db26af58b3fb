// The CUDA runtime, driver and device APIs.

#include "Api/Function.h"
#include "llvm/ADT/STLExtras.h"

namespace gputidy::api {

using enum Effect;
using enum Role;
constexpr Family CudaDevice = Family::CudaDevice;
constexpr Family CudaHost = Family::CudaHost;

// clang-format off
constexpr Function Runtime[] = {
    {"cudaMalloc", Allocate, {Out, Bytes}, 0, Space::Device, CudaDevice},
    {"cudaMallocAsync", Allocate, {Out, Bytes, Stream}, Async, Space::Device, CudaDevice},
    {"cudaMallocFromPoolAsync", Allocate, {Out, Bytes, Other, Stream}, Async, Space::Device, CudaDevice},
    {"cudaMallocArray", Allocate, {Out}, 0, Space::Device, Family::CudaArray},
    {"cudaMalloc3DArray", Allocate, {Out}, 0, Space::Device, Family::CudaArray},
    {"cudaFreeArray", Release, {Pointer}, Blocks, Space::Device, Family::CudaArray},
    {"cudaMallocPitch", Allocate, {Out, PitchOut, Bytes, Rows}, 0, Space::Device, CudaDevice},
    {"cudaMalloc3D", Allocate, {Out, PitchOut, Bytes, Rows}, Packed, Space::Device, CudaDevice},
    {"cudaMallocManaged", Allocate, {Out, Bytes}, 0, Space::Managed, CudaDevice},
    {"cudaMallocHost", Allocate, {Out, Bytes}, 0, Space::Pinned, CudaHost},
    {"cudaHostAlloc", Allocate, {Out, Bytes}, 0, Space::Pinned, CudaHost},
    {"cudaFree", Release, {Pointer}, Blocks, Space::Device, CudaDevice},
    {"cudaFreeAsync", Release, {Pointer, Stream}, Async, Space::Device, CudaDevice},
    {"cudaFreeHost", Release, {Pointer}, Blocks, Space::Pinned, CudaHost},
    {"cudaHostRegister", Register, {Pointer, Bytes}},
    {"cudaHostUnregister", Unregister, {Pointer}},
    {"cudaHostGetDevicePointer", Alias, {Out, Pointer}},
    {"cudaGetSymbolAddress", Alias, {Out, FromSymbol}},

    {"cudaMemcpy", Copy, {To, From, Bytes, Kind}, Blocks},
    {"cudaMemcpyAsync", Copy, {To, From, Bytes, Kind, Stream}, Async},
    {"cudaMemcpyPeer", Copy, {To, Other, From, Other, Bytes}, Blocks | Serializes | WithinDevice},
    {"cudaMemcpyPeerAsync", Copy, {To, Other, From, Other, Bytes, Stream}, Async | WithinDevice},
    {"cudaMemcpy2D", Copy, {To, ToPitch, From, FromPitch, Bytes, Rows, Kind}, Blocks},
    {"cudaMemcpy2DAsync", Copy, {To, ToPitch, From, FromPitch, Bytes, Rows, Kind, Stream}, Async},
    {"cudaMemcpy3D", Copy, {To, ToPitch, From, FromPitch, Bytes, Rows, Kind}, Blocks | Packed},
    {"cudaMemcpy3DAsync", Copy, {To, ToPitch, From, FromPitch, Bytes, Rows, Kind, Stream}, Async | Packed},
    {"cudaMemcpyToSymbol", Copy, {ToSymbol, From, Bytes, Offset, Kind}, Blocks},
    {"cudaMemcpyToSymbolAsync", Copy, {ToSymbol, From, Bytes, Offset, Kind, Stream}, Async},
    {"cudaMemcpyFromSymbol", Copy, {To, FromSymbol, Bytes, Offset, Kind}, Blocks},
    {"cudaMemcpyFromSymbolAsync", Copy, {To, FromSymbol, Bytes, Offset, Kind, Stream}, Async},
    {"cudaMemcpyToArray", Copy, {Other, Other, Other, From, Bytes, Kind}, Blocks},
    {"cudaMemcpyFromArray", Copy, {To, Other, Other, Other, Bytes, Kind}, Blocks},
    {"cudaMemcpy2DToArray", Copy, {Other, Other, Other, From, FromPitch, Bytes, Rows, Kind}, Blocks},
    {"cudaMemcpy2DToArrayAsync", Copy, {Other, Other, Other, From, FromPitch, Bytes, Rows, Kind, Stream}, Async},
    {"cudaMemcpy2DFromArray", Copy, {To, ToPitch, Other, Other, Other, Bytes, Rows, Kind}, Blocks},
    {"cudaMemcpy2DFromArrayAsync", Copy, {To, ToPitch, Other, Other, Other, Bytes, Rows, Kind, Stream}, Async},
    {"cudaMemcpyBatchAsync", CopyBatch, {To, From, Bytes, Count}, Async},
    {"cudaMemset", Fill, {To, Filler, Bytes}, ToDevice},
    {"cudaMemsetAsync", Fill, {To, Filler, Bytes, Stream}, Async | ToDevice},
    {"cudaMemset2D", Fill, {To, ToPitch, Filler, Bytes, Rows}, ToDevice},
    {"cudaMemset2DAsync", Fill, {To, ToPitch, Filler, Bytes, Rows, Stream}, Async | ToDevice},
    {"cudaMemset3D", Fill, {To, ToPitch, Filler, Bytes, Rows}, ToDevice | Packed},
    {"cudaMemset3DAsync", Fill, {To, ToPitch, Filler, Bytes, Rows, Stream}, Async | ToDevice | Packed},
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
    {"cudaDeviceSynchronize", Wait, {}, OneDevice},
    {"cudaThreadSynchronize", Wait, {}, OneDevice},
    {"cudaDeviceReset", Reset},
    {"cudaThreadExit", Reset},
    {"cudaSetDevice", SetDevice, {Device}},
    {"cudaforSetDefaultStream", SetDefaultStream},
    {"cudaStreamSynchronize", Wait, {Stream}},
    {"cudaEventSynchronize", Wait, {Event}},
    {"cudaStreamQuery", Wait, {Stream}, Asks},
    {"cudaEventQuery", Wait, {Event}, Asks},
    {"cudaEventRecord", Order, {LaterEvent, Stream}},
    {"cudaEventRecordWithFlags", Order, {LaterEvent, Stream, EventFlags}},
    {"cudaStreamWaitEvent", Order, {LaterStream, Event, EventFlags}},
    // These order work in ways that are not followed.
    {"cudaWaitExternalSemaphoresAsync", Wait},
    {"cudaSignalExternalSemaphoresAsync", Wait},
    {"cudaLaunchHostFunc", HostFunction, {Stream, Body, Pointer}, Async},
    {"cudaStreamAddCallback", HostFunction, {Stream, Body, Pointer}, Async},
    {"cudaStreamBeginCapture", BeginCapture},
    {"cudaStreamBeginCaptureToGraph", BeginCapture},
    {"cudaStreamEndCapture", EndCapture, {Other, Out}},
    {"cudaGraphInstantiate", InstantiateGraph, {Out, Graph}},
    {"cudaGraphInstantiateWithFlags", InstantiateGraph, {Out, Graph}},
    {"cudaGraphLaunch", LaunchGraph, {Graph, Stream}, Async},
    {"cudaGraphDestroy", None},
    {"cudaGraphExecDestroy", None},
    // All that add to a graph or change it, in both APIs.
    {"cudaGraph*", ChangeGraph},

    {"cudaDeviceSetLimit", SetLimit, {Limit, Bytes}},
    {"cudaThreadSetLimit", SetLimit, {Limit, Bytes}},
    {"cudaDeviceGetLimit", GetLimit, {Out, Limit}},
    {"cudaThreadGetLimit", GetLimit, {Out, Limit}},
    {"cudaLaunchKernel", Launch, {Kernel, Grid, Block, Arguments, Bytes, Stream}},
    {"cudaLaunchCooperativeKernel", Launch, {Kernel, Grid, Block, Arguments, Bytes, Stream}},
    {"cudaLaunchKernelEx", Launch, {Configuration, Kernel}},
    {"cudaLaunchKernelExC", Launch, {Configuration, Kernel, Arguments}},
    {"cudaGetFuncBySymbol", Alias, {Out, Kernel}},
    {"dim3::*", Transparent},
    {"make_cudaExtent", Transparent},
    {"make_cudaPitchedPtr", Transparent},
    {"make_cudaPos", Transparent},
};
// clang-format on

// clang-format off
constexpr Function Driver[] = {
    {"cuMemAlloc", Allocate, {Out, Bytes}, 0, Space::Device, CudaDevice},
    {"cuMemAllocAsync", Allocate, {Out, Bytes, Stream}, Async, Space::Device, CudaDevice},
    {"cuMemAllocFromPoolAsync", Allocate, {Out, Bytes, Other, Stream}, Async, Space::Device, CudaDevice},
    {"cuMemAllocPitch", Allocate, {Out, PitchOut, Bytes, Rows}, 0, Space::Device, CudaDevice},
    {"cuMemAllocManaged", Allocate, {Out, Bytes}, 0, Space::Managed, CudaDevice},
    {"cuMemAllocHost", Allocate, {Out, Bytes}, 0, Space::Pinned, CudaHost},
    {"cuMemHostAlloc", Allocate, {Out, Bytes}, 0, Space::Pinned, CudaHost},
    {"cuMemFree", Release, {Pointer}, Blocks, Space::Device, CudaDevice},
    {"cuMemFreeAsync", Release, {Pointer, Stream}, Async, Space::Device, CudaDevice},
    {"cuMemFreeHost", Release, {Pointer}, Blocks, Space::Pinned, CudaHost},
    {"cuMemHostRegister", Register, {Pointer, Bytes}},
    {"cuMemHostUnregister", Unregister, {Pointer}},
    {"cuMemHostGetDevicePointer", Alias, {Out, Pointer}},

    {"cuMemcpy", Copy, {To, From, Bytes}, Blocks},
    {"cuMemcpyHtoD", Copy, {To, From, Bytes}, Blocks | Upload},
    {"cuMemcpyDtoH", Copy, {To, From, Bytes}, Blocks | Download},
    {"cuMemcpyDtoD", Copy, {To, From, Bytes}, Blocks | WithinDevice},
    {"cuMemcpyPeer", Copy, {To, Other, From, Other, Bytes}, Blocks | Serializes | WithinDevice},
    {"cuMemcpyAsync", Copy, {To, From, Bytes, Stream}, Async},
    {"cuMemcpyHtoDAsync", Copy, {To, From, Bytes, Stream}, Async | Upload},
    {"cuMemcpyDtoHAsync", Copy, {To, From, Bytes, Stream}, Async | Download},
    {"cuMemcpyDtoDAsync", Copy, {To, From, Bytes, Stream}, Async | WithinDevice},
    {"cuMemcpyPeerAsync", Copy, {To, Other, From, Other, Bytes, Stream}, Async | WithinDevice},
    {"cuMemcpyBatchAsync", CopyBatch, {To, From, Bytes, Count}, Async},
    {"cuMemsetD8", Fill, {To, Filler, Bytes}, ToDevice},
    {"cuMemsetD8Async", Fill, {To, Filler, Bytes, Stream}, Async | ToDevice},
    {"cuMemsetD16", Fill, {To, Other, Bytes}, ToDevice, Space::Unknown, Family::None, 2},
    {"cuMemsetD16Async", Fill, {To, Other, Bytes, Stream}, Async | ToDevice, Space::Unknown, Family::None, 2},
    {"cuMemsetD32", Fill, {To, Other, Bytes}, ToDevice, Space::Unknown, Family::None, 4},
    {"cuMemsetD32Async", Fill, {To, Other, Bytes, Stream}, Async | ToDevice, Space::Unknown, Family::None, 4},

    {"cuStreamCreate", CreateHandle, {Out, StreamFlags}},
    {"cuStreamCreateWithPriority", CreateHandle, {Out, StreamFlags}},
    {"cuEventCreate", CreateHandle, {Out}},
    {"cuStreamDestroy", None},
    {"cuEventDestroy", None},
    {"cuCtxSynchronize", Wait},
    {"cuCtxCreate", CreateContext, {Out}},
    {"cuCtxDestroy", DropContext, {Device}},
    {"cuDevicePrimaryCtxReset", DropContext},
    {"cuDevicePrimaryCtxRelease", DropContext},
    {"cuCtxSetCurrent", SetDevice, {Device}},
    {"cuCtxPushCurrent", SetDevice, {Device}},
    {"cuCtxPopCurrent", SetDevice},
    {"cuStreamSynchronize", Wait, {Stream}},
    {"cuEventSynchronize", Wait, {Event}},
    {"cuStreamQuery", Wait, {Stream}, Asks},
    {"cuEventQuery", Wait, {Event}, Asks},
    {"cuEventRecord", Order, {LaterEvent, Stream}},
    {"cuEventRecordWithFlags", Order, {LaterEvent, Stream, EventFlags}},
    {"cuStreamWaitEvent", Order, {LaterStream, Event, EventFlags}},
    {"cuCtxRecordEvent", Order, {Other, LaterEvent}},
    {"cuGreenCtxRecordEvent", Order, {Other, LaterEvent}},
    // These order work in ways that are not followed.
    {"cuCtxWaitEvent", Wait, {Other, Event}},
    {"cuGreenCtxWaitEvent", Wait, {Other, Event}},
    {"cuStreamWaitValue32", Wait},
    {"cuStreamWaitValue64", Wait},
    {"cuStreamWriteValue32", Wait},
    {"cuStreamWriteValue64", Wait},
    {"cuStreamBatchMemOp", Wait},
    {"cuWaitExternalSemaphoresAsync", Wait},
    {"cuSignalExternalSemaphoresAsync", Wait},
    {"cuLaunchHostFunc", HostFunction, {Stream, Body, Pointer}, Async},
    {"cuStreamAddCallback", HostFunction, {Stream, Body, Pointer}, Async},
    {"cuStreamBeginCapture", BeginCapture},
    {"cuStreamBeginCaptureToGraph", BeginCapture},
    {"cuStreamEndCapture", EndCapture, {Other, Out}},
    {"cuGraphInstantiate", InstantiateGraph, {Out, Graph}},
    {"cuGraphInstantiateWithFlags", InstantiateGraph, {Out, Graph}},
    {"cuGraphLaunch", LaunchGraph, {Graph, Stream}, Async},
    {"cuLaunchKernel", Launch, {Kernel, Sizes, Other, Other, Other, Other, Other, Bytes, Stream, Arguments}},
    {"cuLaunchCooperativeKernel", Launch, {Kernel, Sizes, Other, Other, Other, Other, Other, Bytes, Stream, Arguments}},
    {"cuLaunchKernelEx", Launch, {Configuration, Kernel, Arguments}},
    {"cuCtxSetLimit", SetLimit, {Limit, Bytes}},
    {"cuCtxGetLimit", GetLimit, {Out, Limit}},
};
// clang-format on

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

    {"__ldg", Load, {Pointer}},
    {"__ldca", Load, {Pointer}},
    {"__ldcg", Load, {Pointer}},
    {"__ldcs", Load, {Pointer}},
    {"__ldcv", Load, {Pointer}},
    {"__ldlu", Load, {Pointer}},
    {"__stcg", Store, {Pointer, Filler}},
    {"__stcs", Store, {Pointer, Filler}},
    {"__stwb", Store, {Pointer, Filler}},
    {"__stwt", Store, {Pointer, Filler}},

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
