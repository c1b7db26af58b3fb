// The storage of variables.

#include "Fortran/Runner.h"
#include "llvm/Support/SaveAndRestore.h"

using namespace llvm;

namespace gputidy::fortran {

static Object describe(Runner &R, const Reference &Like, StringRef Name,
                       SourceLocation Loc, Space Where) {
  Object New;
  New.Where = Where;
  New.Size = R.bytesOf(Like);
  New.Name = Name;
  New.Origin = {Loc};
  New.Type = Like.Shape.empty()
                 ? Like.Type
                 : R.M.Out.keep(DataType{DataType::Array, Like.Type->Name, 0,
                                         Like.Type});
  New.ServesGpu = isGpuMemory(Where) && Where != Space::Private;
  return New;
}

/// A descriptor is an object of its own, on the side that is running.
static Object *newDescriptor(Runner &R, const Variable &Of, Fresh Holds) {
  Object New;
  New.Where =
      R.Device && Of.Lives == Variable::Local ? Space::Private : Space::Stack;
  New.Type = R.U.Address;
  return R.M.create(New, Holds);
}

Reference Runner::newLocal(Reference Like, StringRef Name, SourceLocation Loc) {
  // A copy of a section is contiguous.
  const Term *Stride = Terms.constant(static_cast<int64_t>(Like.Type->Size));
  for (Axis &Next : Like.Shape)
    Stride = Terms.multiply(Next.Stride = Stride, Next.Extent);
  Like.Address = M.create(describe(*this, Like, Name, Loc,
                                   Device ? Space::Private : Space::Stack),
                          Fresh::Undefined)
                     ->Address;
  return Like;
}

Binding Runner::unknownVariable(const Variable &Named) {
  // All threads see the same.
  const SaveAndRestore<Variance> Uniform(M.Foreign, 0);
  Binding Result;
  if (Named.IsOptional)
    Result.IsPresent = Terms.isTrue(Terms.symbol());
  if (Named.hasDescriptor()) {
    Result.Descriptor = newDescriptor(*this, Named, Fresh::Unknown)->Address;
    return Result;
  }
  Result.Data = Named.Lives == Variable::Local || Named.Lives == Variable::Dummy
                    ? layOut(nullptr, *Named.Type,
                             SmallVector<Bounds>(Named.Shape.size()))
                    : layOut(nullptr, *Named.Type, Named.Shape);
  Object New = describe(*this, Result.Data, Named.Name, Named.Loc, Named.Where);
  if (Named.Lives <= Variable::Dummy && !Named.Shape.empty())
    New.Size = nullptr;
  if (Named.IsValue && Device)
    New.Where = Space::Private;
  New.Untracked = Named.IsDeclared;
  Result.Data.Address = M.create(New, Fresh::Unknown)->Address;
  return Result;
}

Binding Runner::staticBinding(const Variable &Named) {
  if (const auto Known = Statics.find(&Named); Known != Statics.end())
    return Known->second;
  const Binding New = unknownVariable(Named);
  Statics[&Named] = New;
  if (Named.Lives <= Variable::Dummy)
    return New;
  Object &Storage =
      *M.locate(New.Descriptor ? New.Descriptor : New.Data.Address).In;
  if (Storage.Where == Space::Unknown)
    Storage.Where = Space::Global;
  const bool IsVisible = Named.Lives == Variable::InModule;
  if (IsVisible)
    M.escape(Storage);
  else
    M.addStatic(Storage);
  if (!IsMain || M.hasClobbered(/*SeesStatics=*/!IsVisible))
    return New;
  // It is as the program starts with it, on all paths.
  const State Before = M.Now;
  M.mapping(Storage) = {};
  if (New.Descriptor)
    M.store({&Storage, Terms.constant(0)}, *U.Address, {Terms.constant(0)});
  else if (Named.Initial)
    M.store({&Storage, Terms.constant(0)}, *Named.Type,
            evaluate(*Named.Initial));
  M.settle(Storage);
  M.Now = Before;
  return New;
}

Binding Runner::bindingOf(const Variable &Named) {
  // An internal procedure sees the variables of its host.
  for (const Frame *Active = Top; Active; Active = Active->Caller) {
    if (const auto Found = Active->Names.find(&Named);
        Found != Active->Names.end())
      return Found->second;
    if (Named.Lives == Variable::InModule)
      break;
  }
  return staticBinding(Named);
}

void Runner::declare(const Variable &Local) {
  Binding New;
  if (Local.hasDescriptor()) {
    New.Descriptor = newDescriptor(*this, Local, Fresh::Zeroed)->Address;
    Top->Names[&Local] = New;
    return;
  }
  New.Data = layOut(nullptr, *Local.Type, Local.Shape);
  // In device code, `device` is what any local variable is.
  const bool IsPlaced = Local.Where != Space::Unknown &&
                        (!Device || Local.Where == Space::Shared);
  Object Storage = describe(*this, New.Data, Local.Name, Local.Loc,
                            IsPlaced ? Local.Where
                            : Device ? Space::Private
                                     : Space::Stack);
  const bool IsOnHeap = Device && Local.runTimeBound();
  if (IsOnHeap)
    Storage.Where = Space::DeviceHeap;
  if (Local.Where == Space::Shared && !Local.Shape.empty() &&
      !Local.Shape.back().Upper)
    Storage.Size = nullptr;
  Storage.NullTested = true;
  Storage.Untracked = Local.IsDeclared;
  const Object *Made = M.create(Storage, Fresh::Undefined);
  if (IsOnHeap)
    Device->request(*Made, site(Local.Loc));
  if (Local.IsDeclared)
    M.mapping(*Made) = Mapping::unknown();
  New.Data.Address = Made->Address;
  if (Local.Initial)
    write(New.Data, evaluate(*Local.Initial), nullptr);
  Top->Names[&Local] = New;
}

void Runner::end(const Variable &Local, SourceLocation Loc) {
  const Binding Own = Top->Names.lookup(&Local);
  if (Local.Is == Variable::Allocatable && &Local != Top->Running->Result)
    deallocate(Own.Descriptor, Local, site(Loc));
  const Object *Storage =
      Own.Data.Address ? M.locate(Own.Data.Address).In : nullptr;
  if (!Storage)
    return;
  if (Storage->Where == Space::DeviceHeap)
    Device->release(Storage);
  // The runtime frees a local device array, and waits as cudaFree does.
  if (!Device && isGpuMemory(Storage->Where))
    M.wait({});
  if (!M.Now.Queued.empty())
    M.withdraw(*Storage, EarlyRelease::OutOfScope, site(Loc));
  M.vacate(*Storage, Leak::OutOfScope, site(Loc));
  M.discard(*Storage);
}

} // namespace gputidy::fortran
