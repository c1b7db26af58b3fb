// Parallel iterations or threads that write one address, or of which one reads
// what another writes.

#include "Checks.h"
#include "Kernel/Dependences.h"
#include "Kernel/Wording.h"
#include "Model/Races.h"

namespace gputidy {

static std::string message(const Race &Found) {
  const DeviceAccess &Write = *Found.Write;
  std::string Who = "parallel iterations";
  if (Write.In->Kind == Region::Kernel || Write.In->Kind == Region::Unlaunched)
    Who = "threads that differ in " + Found.Along->Counter->Name.str();
  if (Write.In->HasTeams)
    Who = Found.Along->Runs == Loop::Block ? "different teams"
                                           : "the threads of a team";
  const bool IsForked = Write.In->isOpenMp() && !Found.Along->Test;
  if (IsForked)
    Who = Found.Along->Runs == Loop::Block ? "different teams"
                                           : "different threads";
  const std::string What = nameOf(Write);
  if (const DataType *Type = Write.Where.In->Type;
      Type && Type->isScalar() && Write.In->Kind == Region::Compute &&
      !Write.In->InfersSharing)
    return Who + " share " + What + ", and " +
           (Found.Kind == Race::Update
                ? "update it with no atomic; make it a reduction, or private"
                : "write different values to it; make it private");
  if (Write.IsBlockAtomic)
    return Who + " update " + What +
           " with an atomic that holds only within one block; drop '_block'";
  if (Found.Kind == Race::Binned)
    return Who + " update elements of " + What +
           " that data picks, with no atomic, so updates are lost";
  if (Found.Kind == Race::Update)
    return Who + " update " + What +
           " at the same address with no atomic, so updates are lost";
  return Who + " write different values to " + What +
         " at the same address; give each its own";
}

static void addDependence(const Dependence &Race, Findings &Out) {
  const DeviceAccess &Other = *Race.Other;
  const Region &In = *Other.In;
  Finding &Found = Out.add(
      Other.At, Race.User + (Other.Stored ? " updates " : " reads ") +
                    describeElement(Race.Offset, Race.Write->Size) + " of " +
                    nameOf(Other) + " while " + Race.Writer +
                    (Race.Beside ? " of another loop" : "") + " writes it" +
                    Race.When + "; " +
                    (Race.Beside    ? "give each loop its own construct"
                     : Other.Stored ? "write it beforehand"
                     : Race.Write->IsUpdate &&
                             Race.Write->Where.Offset == Other.Where.Offset
                         ? "use an atomic"
                         : "write to another array"));
  addLaunch(Found.note(Race.Write->At.Loc, "it is written here"), Other.At, In)
      .about(Race.Write->At.Loc)
      .explains(*Other.Where.In, Topic::Contents);
  if (In.Body.isValid())
    Found.about(In.Body);
  if (In.Kind == Region::Compute)
    Found.note(Race.Along->Loc,
               Race.Beside ? "no barrier parts this loop from the other"
                           : "this loop runs in parallel");
}

void checkSharedWrite(const Trace &Run, const Settings & /*Options*/,
                      Findings &Out) {
  // One buffer that should have been private is one mistake in its region.
  llvm::DenseSet<std::pair<const Region *, const Object *>> Reported;
  for (const Race &Found : findRaces(Run)) {
    const DeviceAccess &Write = *Found.Write;
    const bool IsStrict = Found.DependsOnData && !Found.Read && !Found.Rival;
    if (!IsStrict && !Reported.insert({Write.In, Write.Where.In}).second)
      continue;
    Finding &Shown = Out.add(Write.At, message(Found))
                         .calls(Write.At, Write.In->At.Stack)
                         .about(Write.At.Loc)
                         .strictIf(IsStrict);
    if (Found.Rival)
      Shown.note(Found.Rival->At.Loc, "another value is stored here");
    if (Found.Read && Found.Kind != Race::Update)
      Shown.note(Found.Read->At.Loc, "this may read another thread's value");
    if (Write.In->Kind != Region::Unlaunched)
      Shown.note(Found.Along->Loc,
                 Write.In->Kind == Region::Compute
                     ? (Found.Along->Test ? "this loop runs in parallel"
                                          : "each of them runs this construct")
                     : Write.In->Name + " is launched here");
  }
  // With a barrier between the two, gpu-missing-barrier reports it.
  for (const Dependence &Race : findDependences(Run))
    if (!Race.Between &&
        Reported.insert({Race.Write->In, Race.Write->Where.In}).second)
      addDependence(Race, Out);
}

} // namespace gputidy
