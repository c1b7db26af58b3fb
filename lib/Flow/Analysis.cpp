#include "Flow/Analysis.h"
#include "Flow/AllocationSites.h"
#include "Flow/Settling.h"
#include "Machine/Grid.h"

using namespace llvm;

namespace gputidy::flow {

/// With no caller in sight, nothing says which side such a function runs on.
static bool isForBothSides(const Function &F) {
  return (F.IsForDevice && F.IsForHost) || F.IsRoutine;
}

static bool hasUnreachedGpuCode(Unit &U, const Runs &Entries,
                                const Function &F) {
  if (F.IsBroken || isForBothSides(F) ||
      (U.Reached.contains(&F) && !Entries.hasUnreachedSite(F)))
    return false;
  // Each file that includes an inline function would run it once more.
  return F.UsesGpu || ((F.Key == 0 || F.IsExported) &&
                       F.Is != Function::Lambda && U.Files.usesGpu(F));
}

static void runGpuCode(Unit &U, Runs &Entries) {
  const ArrayRef<const Function *> All = U.Source.Functions;
  for (const Function *F : All)
    if (F->IsMain && hasUnreachedGpuCode(U, Entries, *F))
      Entries.run(*F);
  for (const bool OnDevice : {false, true})
    for (const Function *F : All)
      if (!F->IsMain && F->isDeviceOnly() == OnDevice &&
          hasUnreachedGpuCode(U, Entries, *F))
        Entries.run(*F);
  // Running one of them may add others.
  for (size_t Next = 0; Next < U.LeftOnDevice.size(); ++Next)
    if (const Function *F = U.LeftOnDevice[Next];
        !U.Reached.contains(F) && !Entries.Done.contains(F))
      Entries.run(*F);
  for (const Function *F : All)
    if (const Cause *Limit = U.CutShort.lookup(F);
        Limit && (!U.Reached.contains(F) || Entries.hasUnreachedSite(*F)))
      U.Out.Skipped.push_back({F->Loc, F->DisplayName.str(), Limit});
}

/// Why a place is not judged if it has made no event.
static Cause withoutEvent(const GpuSite &Site, PlaceKind Kind,
                          const Cause &Unreached, const Unit &U) {
  if (!U.Reached.contains(&Site))
    return Unreached;
  if (Kind == PlaceKind::Launch)
    return ChildGrid;
  return {Kind == PlaceKind::Copy ? Reason::SizeUnknown
                                  : Reason::OriginUnknown};
}

static void listPlaces(const Unit &U, const Index &File) {
  std::vector<GpuPlace> &Into = U.Out.Places;
  for (const Function *F : File.Functions) {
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
  for (const auto &[Kind, Loc, Why] : File.DeadPlaces)
    Into.push_back({Kind, Loc, {Why}});
}

void analyse(Linker &Files, const Settings &Options, Trace &Into) {
  Program &Source = Files.Own;
  Into.Source = Source.Traits;
  for (const BrokenCode &Code : Source.Broken)
    Into.Skipped.push_back({Code.Loc, Code.Name.str(), nullptr, Code.Range});
  findAllocationSites(Source, Options, Into);
  Unit U(Files, Options, Into);
  Runs Entries(U);
  runGpuCode(U, Entries);
  runWithHolderFacts(U, Entries);
  Into.Source = Source.Traits;
  listPlaces(U, Source);
  for (size_t Other = 1; Other < Files.modules().size(); ++Other)
    listPlaces(U, Files.modules()[Other].Has);
}

void analyse(Program &Source, const Settings &Options, Trace &Into) {
  Linker Alone(Source);
  analyse(Alone, Options, Into);
}

} // namespace gputidy::flow
