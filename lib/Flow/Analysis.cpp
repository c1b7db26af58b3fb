#include "Flow/Analysis.h"
#include "Flow/AllocationSites.h"
#include "Flow/Variables.h"
#include "Machine/Grid.h"
#include "llvm/ADT/MapVector.h"

using namespace llvm;

namespace gputidy::flow {

namespace {

/// Picks the entry points of a Program, and runs them.
class EntryPoints {
public:
  explicit EntryPoints(Unit &U) : U(U), All(U.Source.Functions) {}

  void runGpuCode();
  void runWithPointerFacts();

private:
  void run(const Function &F);
  void start(Interpreter &I, const Function &F);
  bool hasUnreachedSite(const Function &F) const;
  bool hasUnreachedGpuCode(const Function &F) const;
  bool isUnreachedHostCode(const Function &F) const;

  Unit &U;
  ArrayRef<const Function *> All;
  unsigned Runs = 0;
  /// The events of the kind Reached that U has been told of.
  size_t Counted = 0;
  /// The functions that have run, with the pointers that they knew nothing of.
  MapVector<const Function *, DenseSet<const Variable *>> Done;
};

} // namespace

/// With no caller in sight, nothing says which side such a function runs on.
static bool isForBothSides(const Function &F) {
  return (F.IsForDevice && F.IsForHost) || F.IsRoutine;
}

static void enterWithUnknowns(Interpreter &I, const Function &F) {
  Invocation Call = {I, I.Mem, &F};
  if (F.Is != Function::Free)
    Call.This = {I.Terms.symbol({Interval::atLeast(1), 0, Pointing::Unknown})};
  if (F.Result->Is == Type::Struct)
    Call.ResultAddress = I.Mem.unknownAddress();
  for (const Variable *Parameter : F.Parameters)
    Call.Arguments.push_back(Parameter ? unknownArgument(I, *Parameter)
                                       : Reference());
  Machine &M = I.M;
  Program &Source = I.Mem.U.Source;
  if (F.IsMain && Source.Startup)
    execute(I, Source.define(*Source.Startup).Code);
  else if (!F.IsMain && Source.Traits.SetsHeapLimit)
    M.Gpu.forgetHeapLimit();

  if (!F.isDeviceOnly() && !I.Mem.U.LeftOnDevice.contains(&F)) {
    if (!F.Defined->IsNotForHost)
      I.enter(Call);
    return;
  }
  runUnlaunched(M, (F.IsKernel ? "kernel " : "") + F.DisplayName, F.Loc,
                F.IsKernel, [&] {
                  if (const Cause *Why = I.obstacleTo(F))
                    M.Device->miss(Why);
                  else
                    I.enter(Call);
                });
}

void EntryPoints::start(Interpreter &I, const Function &F) {
  Frame Outside;
  I.Stack.Top = &Outside;
  U.Source.define(F);
  enterWithUnknowns(I, F);
  assert(I.Stack.Top == &Outside && !I.M.Device && !I.M.Within && !I.M.Stack &&
         "a run has not unwound");
  I.Stack.Top = nullptr;
  for (const Reached &Next : U.Out.all<Reached>().drop_front(Counted))
    U.Reached.insert(Next.Code);
  Counted = U.Out.all<Reached>().size();
}

void EntryPoints::run(const Function &F) {
  const Cause *Limit = nullptr;
  for (const bool Spares : {false, true}) {
    Interpreter I(U, ++Runs, F.IsMain);
    Budget &Steps = I.M.Steps;
    Steps.SparesBudget = Spares;
    start(I, F);
    Limit = Steps.StoppedBy ? Steps.StoppedBy : Steps.SkippedBy;
    if (!Steps.StoppedBy || !F.HasCalls)
      break;
  }
  if (Limit && (F.UsesGpu || U.LeftOnDevice.contains(&F)))
    U.CutShort.try_emplace(&F, Limit);
  Done[&F] = std::exchange(U.Pointers.Missed, DenseSet<const Variable *>());
}

/// Its callers may have taken none of the branches that lead to a GPU call.
bool EntryPoints::hasUnreachedSite(const Function &F) const {
  return (F.IsKernel || !F.IsForDevice) &&
         any_of(F.Sites, [&](const GpuSite *Site) {
           return Site->MustRun && !U.Reached.contains(Site);
         });
}

bool EntryPoints::hasUnreachedGpuCode(const Function &F) const {
  return !F.IsBroken && F.UsesGpu && !isForBothSides(F) &&
         (!U.Reached.contains(&F) || hasUnreachedSite(F));
}

bool EntryPoints::isUnreachedHostCode(const Function &F) const {
  return !U.Reached.contains(&F) && !Done.contains(&F) && !F.IsBroken &&
         !F.IsForDevice && !F.IsRoutine && !F.IsImplicit &&
         F.Is != Function::Lambda;
}

void EntryPoints::runGpuCode() {
  for (const Function *F : All)
    if (F->IsMain && hasUnreachedGpuCode(*F))
      run(*F);
  for (const bool OnDevice : {false, true})
    for (const Function *F : All)
      if (!F->IsMain && F->isDeviceOnly() == OnDevice &&
          hasUnreachedGpuCode(*F))
        run(*F);
  // Running one of them may add others.
  for (size_t Next = 0; Next < U.LeftOnDevice.size(); ++Next)
    if (const Function *F = U.LeftOnDevice[Next];
        !U.Reached.contains(F) && !Done.contains(F))
      run(*F);
  for (const Function *F : All)
    if (const Cause *Limit = U.CutShort.lookup(F);
        Limit && (!U.Reached.contains(F) || hasUnreachedSite(*F)))
      U.Out.Skipped.push_back({F->Loc, F->DisplayName.str(), Limit});
}

/// Learns what the pointer members and globals hold from all that sets them,
/// and then runs the functions that use them.
void EntryPoints::runWithPointerFacts() {
  if (Done.empty())
    return;
  for (const Function *F : All)
    if (F->SetsPointers && isUnreachedHostCode(*F))
      run(*F);
  for (const Function *F : All)
    if (F->SetsPointers && !U.Reached.contains(F))
      for (const Variable *Holder : F->Pointers)
        U.Pointers.spoil(Holder);
  for (const Variable *Member : U.Source.SetFromOutside)
    U.Pointers.spoil(Member);
  U.Pointers.IsComplete = true;

  auto IsKnown = [&](const Variable *Holder) {
    return U.Pointers.modelOf(Holder) != nullptr;
  };
  for (const auto &[F, Missed] : decltype(Done)(Done))
    if (any_of(Missed, IsKnown))
      run(*F);
  for (const Function *F : All)
    if (isUnreachedHostCode(*F) &&
        any_of(F->Pointers, [&](const Variable *Holder) {
          return IsKnown(Holder) && U.Pointers.modelOf(Holder)->ServesGpu;
        }))
      run(*F);
}

/// Why a place is not judged if it has made no event.
static Cause withoutEvent(const GpuSite &Site, PlaceKind Kind,
                          const Cause &Unreached, const Unit &U) {
  if (!U.Reached.contains(&Site))
    return Site.IsInHandler && Unreached.Is == Reason::NotReached
               ? Cause{Reason::Unsupported, "a catch block"}
               : Unreached;
  if (Kind == PlaceKind::Launch)
    return ChildGrid;
  return {Kind == PlaceKind::Copy ? Reason::SizeUnknown
                                  : Reason::OriginUnknown};
}

static void listPlaces(const Unit &U) {
  std::vector<GpuPlace> &Into = U.Out.Places;
  for (const Function *F : U.Source.Functions) {
    if (F->IsBroken)
      continue;
    const Cause *Limit = U.CutShort.lookup(F);
    const Cause Unreached = Limit ? *Limit : Cause{Reason::NotReached};
    if (F->IsKernel)
      Into.push_back({PlaceKind::Kernel, F->Loc, Unreached});
    for (const GpuSite *Site : F->Sites)
      for (const auto &[Kind, Loc] : Site->Places)
        Into.push_back({Kind, Loc, withoutEvent(*Site, Kind, Unreached, U)});
  }
  for (const auto &[Kind, Loc, Why] : U.Source.DeadPlaces)
    Into.push_back({Kind, Loc, {Why}});
}

void analyse(Program &Source, const Settings &Options, Trace &Into) {
  Into.Source = Source.Traits;
  for (const auto &[Loc, Name, Range] : Source.Broken)
    Into.Skipped.push_back({Loc, Name.str(), nullptr, Range});
  findAllocationSites(Source, Options, Into);
  Unit U(Source, Options, Into);
  EntryPoints Entries(U);
  Entries.runGpuCode();
  Entries.runWithPointerFacts();
  listPlaces(U);
}

} // namespace gputidy::flow
