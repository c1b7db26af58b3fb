// Kokkos Core.

#include "Api/Framework.h"
#include "llvm/ADT/StringSwitch.h"

using namespace llvm;

namespace gputidy::api {

// clang-format off
constexpr Class KokkosClasses[] = {
    {"Kokkos::View", Shape::Array},
    {"Kokkos::RangePolicy", Shape::Policy},
    {"Kokkos::MDRangePolicy", Shape::Policy},
    {"Kokkos::TeamPolicy", Shape::TeamPolicy},
    {"Kokkos::Impl::TeamThreadRangeBoundariesStruct", Shape::TeamRange},
    {"Kokkos::Impl::TeamVectorRangeBoundariesStruct", Shape::TeamRange},
    {"Kokkos::Impl::ThreadSingleStruct", Shape::TeamRange},
    {"Kokkos::Impl::ThreadVectorRangeBoundariesStruct", Shape::ThreadRange},
    {"Kokkos::Impl::VectorSingleStruct", Shape::ThreadRange},
    {"Kokkos::Impl::HostThreadTeamMember", Shape::Team},
    {"Kokkos::Impl::ThreadsExecTeamMember", Shape::Team},
    {"Kokkos::Impl::CudaTeamMember", Shape::Team},
    {"Kokkos::Impl::HIPTeamMember", Shape::Team},
    {"Kokkos::ScratchMemorySpace", Shape::Attributes},

    {"Kokkos::Device", Shape::Side, Space::Unknown},
    {"Kokkos::HostSpace", Shape::Side, Space::HostHeap},
    {"Kokkos::Serial", Shape::Side, Space::HostHeap},
    {"Kokkos::OpenMP", Shape::Side, Space::HostHeap},
    {"Kokkos::Threads", Shape::Side, Space::HostHeap},
    {"Kokkos::Cuda", Shape::Side, Space::Device},
    {"Kokkos::CudaSpace", Shape::Side, Space::Device},
    {"Kokkos::CudaUVMSpace", Shape::Side, Space::Managed},
    {"Kokkos::CudaHostPinnedSpace", Shape::Side, Space::Pinned},
    {"Kokkos::HIP", Shape::Side, Space::Device},
    {"Kokkos::HIPSpace", Shape::Side, Space::Device},
    {"Kokkos::HIPManagedSpace", Shape::Side, Space::Managed},
    {"Kokkos::HIPHostPinnedSpace", Shape::Side, Space::Pinned},
    {"Kokkos::AnonymousSpace", Shape::Side, Space::Unknown},
};

constexpr FrameworkFunction KokkosFunctions[] = {
    {"extent extent_int", Action::Size},
    {"stride", Action::Stride},
    {"size", Action::Count},
    {"span_is_contiguous", Action::IsContiguous},
    {"set_scratch_size set_chunk_size require", Action::Same},
    {"label span rank is_allocated use_count shmem_size thread_scratch team_size_max team_size_recommended", Action::Nothing},
    {"data", Action::Data},
    {"operator() operator[] access", Action::Index},
    {"create_mirror_view", Action::Mirror},
    {"create_mirror", Action::Mirror, Copies},
    {"create_mirror_view_and_copy", Action::Mirror, Fills},
    {"subview", Action::Subview},
    {"resize realloc", Action::Resize},
    {"deep_copy", Action::DeepCopy},
    {"fence finalize", Action::Wait},

    {"parallel_for single", Action::Launch},
    {"parallel_reduce parallel_scan", Action::Launch, Waits},
    {"TeamThreadRange TeamVectorRange ThreadVectorRange PerTeam PerThread", Action::Nest},
    {"team_rank", Action::TeamRank},
    {"league_rank", Action::TeamRank, OfLeague},
    {"team_size", Action::TeamSize},
    {"league_size", Action::TeamSize, OfLeague},
    {"team_barrier", Action::TeamBarrier},
    {"team_scratch team_shmem", Action::Scratch},
};

constexpr Function KokkosPlain[] = {
    {"Kokkos::atomic_load", Effect::Load, {Role::Pointer}},
    {"Kokkos::atomic_store", Effect::Atomic, {Role::Pointer}, Replaces | Locks},
    {"Kokkos::atomic_assign", Effect::Atomic, {Role::Pointer}, Replaces},
    {"Kokkos::atomic_exchange", Effect::Atomic, {Role::Pointer}, Replaces | Locks},
    {"Kokkos::atomic_compare_*", Effect::Atomic, {Role::Pointer}, Locks},
    {"Kokkos::atomic_*", Effect::Atomic, {Role::Pointer}},
    {"Kokkos::printf", Effect::None},
    {"Kokkos::min", Effect::Transparent},
    {"Kokkos::max", Effect::Transparent},
    {"Kokkos::make_pair", Effect::Transparent},
    {"Kokkos::pair::*", Effect::Transparent},
    {"Kokkos::Array::*", Effect::Transparent},
};

constexpr std::pair<StringLiteral, Meaning> KokkosTypes[] = {
    {"WithoutInitializing", Meaning::NoValues},
    {"ALL_t", Meaning::WholeAxis},
    {"pair<", Meaning::Range},
    {"Kokkos::LayoutLeft", Meaning::ColumnMajor},
    {"Kokkos::LayoutRight", Meaning::Ignored},
    {"Kokkos::LayoutStride", Meaning::Strided},
};
// clang-format on

constexpr Framework Kokkos = {
    "Kokkos",
    KokkosClasses,
    KokkosFunctions,
    KokkosPlain,
    KokkosTypes,
    [](StringRef) { return FrameworkFunction{"", Action::Unlisted}; }};

Alias findAlias(StringRef Name) {
  return StringSwitch<Alias>(Name)
      .Case("DefaultExecutionSpace", {Alias::Default})
      .Cases({"DefaultHostExecutionSpace", "HostMirror", "host_mirror_type",
              "host_mirror_space", "t_host"},
             {Alias::Fixed, Space::HostHeap})
      .Case("SharedSpace", {Alias::Fixed, Space::Managed})
      .Case("SharedHostPinnedSpace", {Alias::Fixed, Space::Pinned})
      .Cases({"memory_space", "device_type", "const_type", "non_const_type"},
             {Alias::OfOwner})
      .Case("execution_space", {Alias::RunsAsOwner})
      .Default({});
}

ArrayRef<StringLiteral> spaceMembers() {
  static constexpr StringLiteral Names[] = {"execution_space", "device_type"};
  return Names;
}

std::pair<StringRef, StringRef> defaultSpaceAlias() {
  return {"Kokkos", "DefaultExecutionSpace"};
}

ArrayRef<StringLiteral> backEndTests() {
  static constexpr StringLiteral Words[] = {
      "KOKKOS_ENABLE_", "SpaceAccessibility", "MemorySpaceAccess", "is_same"};
  return Words;
}

ArrayRef<StringLiteral> sideTests() {
  static constexpr StringLiteral Words[] = {"KOKKOS_IF_ON_",
                                            "KOKKOS_ACTIVE_EXECUTION"};
  return Words;
}

} // namespace gputidy::api
