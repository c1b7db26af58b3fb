// Threads that use the same memory with no barrier between.

#include "Checks.h"
#include "Kernel/BlockFaults.h"
#include "Kernel/Dependences.h"
#include "Kernel/Wording.h"

namespace gputidy {

static const char *verb(const DeviceAccess &Access) {
  if (Access.isAtomic())
    return " updates ";
  return Access.Stored ? " writes " : " reads ";
}

static void addRace(const BlockFault &Race, Findings &Out) {
  // The barrier belongs before the later of the two.
  const bool Swaps = !Race.WriteIsFirst;
  const DeviceAccess &Later = Swaps ? *Race.Rival : *Race.Access;
  const DeviceAccess &Earlier = Swaps ? *Race.Access : *Race.Rival;
  const std::string Other =
      "thread " + describeIndex(Swaps ? Race.Thread : Race.OtherThread);
  Finding &Found = Out.add(
      Later.At,
      Race.describe(Swaps ? Race.OtherThread : Race.Thread) + verb(Later) +
          describeElement(Race.Offset, std::min(Later.Size, Earlier.Size)) +
          " of " + nameOf(Later) + ", which " + Other + verb(Earlier) +
          "with no barrier between" + Race.When + "; add " +
          (Race.In->HasTeams ? "'team_barrier()'"
           : Race.IsInWarp   ? "'__syncwarp()'"
                             : "'__syncthreads()'"));
  Found
      .note(Earlier.At.Loc,
            Other + verb(Earlier) + "it here" +
                (Earlier.Time > Later.Time && Earlier.At.Loc != Later.At.Loc
                     ? ", in the iteration before"
                     : ""))
      .calls(Earlier.At, Later.At.Stack);
  addLaunch(Found, Later.At, *Race.In)
      .about(Race.Rival->At.Loc)
      .explains(*Race.Target, Topic::Contents)
      .strictIf(Race.IsStrict);
  if (Race.Target->Where != Space::Shared)
    Found.about(Race.In->Body);
}

void checkMissingBarrier(const Trace &Run, const Settings & /*Options*/,
                         Findings &Out) {
  // One barrier mends the races of all arrays in one phase.
  llvm::DenseSet<std::pair<Location, int64_t>> Phases;
  llvm::DenseSet<std::pair<Location, llvm::StringRef>> Arrays;
  for (const bool IsStrict : {false, true})
    for (const BlockFault &Race : findBlockFaults(Run)) {
      if (Race.Is != BlockFault::Race || Race.IsStrict != IsStrict)
        continue;
      const bool IsNewPhase = Phases.insert({Race.In->Body, Race.Phase}).second;
      if (Arrays.insert({Race.In->Body, Race.Target->Name}).second &&
          IsNewPhase)
        addRace(Race, Out);
    }

  for (const Dependence &Race : findDependences(Run)) {
    if (!Race.Between)
      continue;
    Finding &Found = Out.add(
        Race.Other->At,
        Race.User + verb(*Race.Other) +
            describeElement(Race.Offset, Race.Write->Size) + " of " +
            nameOf(*Race.Other) + ", which " + Race.Writer + verb(*Race.Write) +
            "in the same launch" + Race.When + "; use a second kernel");
    Found.note(Race.Write->At.Loc, "it is written here")
        .note(Race.Between->At.Loc,
              Race.Between->Function + " orders only the threads of one block");
    addLaunch(Found, Race.Other->At, *Race.Other->In)
        .about(Race.Write->At.Loc)
        .about(Race.Write->In->Body)
        .explains(*Race.Write->Where.In, Topic::Contents);
  }
}

} // namespace gputidy
