// A barrier or a shuffle that only some of its threads get to.

#include "Checks.h"
#include "Kernel/BlockFaults.h"
#include "Kernel/Wording.h"

namespace gputidy {

static std::string message(const BlockFault &Fault) {
  const Barrier &Sync = *Fault.Sync;
  const std::string Own = Fault.describe(Fault.Thread);
  const std::string Other = "thread " + describeIndex(Fault.OtherThread);
  const std::string Call = Sync.Function.str();
  if (Fault.Is == BlockFault::OutsideMask)
    return Call + " in " + Own + " reads " + Other +
           ", which its mask leaves out" + Fault.When;
  const std::string Named = Sync.Mask ? ", which its mask names," : "";
  if (Fault.HasReturned)
    return Own + " reaches " + Call + " after " + Other + Named +
           (Fault.Is == BlockFault::Divergence ? " has" : " may have") +
           " returned" + Fault.When;
  if (Fault.Is == BlockFault::DataDivergence)
    return "whether " + Call +
           " is reached depends on data that differs between " + Own + " and " +
           Other;
  return Own + " reaches " + Call + ", but " + Other + Named + " does not" +
         Fault.When;
}

void checkDivergentBarrier(const Trace &Run, const Settings & /*Options*/,
                           Findings &Out) {
  // The barriers in the arms of one condition are one mistake.
  llvm::DenseSet<std::pair<const Region *, const Term *>> Conditions;
  for (const BlockFault &Fault : findBlockFaults(Run)) {
    if (!Fault.Sync)
      continue;
    const auto &Guards = Fault.Sync->Guards;
    const auto *First = llvm::find_if(Guards, [&](const Term *Guard) {
      return (Guard->Varies & AnyDimension) != 0;
    });
    const Term *Test = First == Guards.end() ? nullptr : *First;
    if (Test && Test->Kind == TermKind::Not)
      Test = Test->operand(0);
    if (!Fault.IsStrict && !Conditions.insert({Fault.In, Test}).second)
      continue;
    addLaunch(Out.add(Fault.Sync->At, message(Fault)), Fault.Sync->At,
              *Fault.In)
        .strictIf(Fault.IsStrict);
  }
}

} // namespace gputidy
