#include "Flow/Teardown.h"
#include "Flow/Destruction.h"
#include "llvm/ADT/Sequence.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/SaveAndRestore.h"

using namespace llvm;

namespace gputidy::flow {

// cudaErrorCudartUnloading and CUDA_ERROR_DEINITIALIZED.
constexpr int64_t Unloading = 4;

Value callAfterUnloading(Interpreter &I, const Invocation &Call,
                         function_ref<Value()> Run) {
  Machine &M = I.M;
  StringRef Name = Call.Target->Name;
  if (!Call.Source || Call.Source->IsDiscarded ||
      !(Name.starts_with("cuda") ||
        (Name.consume_front("cu") && isUpper(Name.front()))))
    return Run();
  // A test of something unknown may ask whether the program has cleaned up.
  const Term *Reached = I.Terms.all(M.known().since(I.Unloaded->Start));
  if (!Reached->is(1) && none_of(Call.Arguments, [&](const Value &Given) {
        return any_of(M.Storage.targets(Given.T), [](const Object *Own) {
          return !Own->Like && (Own->isBlock() || Own->IsHandle);
        });
      }))
    return Run();
  I.Unloaded->Calls.push_back({Call.At, Call.Target->DisplayName, Reached});
  return {I.Terms.constant(Unloading)};
}

static void tearDown(Interpreter &I, const Variable &Global,
                     const Value &Address) {
  Machine &M = I.M;
  const Checkpoint Before = M.Path.save();
  Interpreter::Teardown Own = {M.known()};
  const SaveAndRestore Inside(I.Unloaded, &Own);
  destroy(I, I.Mem, Address, *Global.Is, {Global.Loc});
  // The path of a call that is fatal does not get to the destructor's end.
  erase_if(Own.Calls, [&](const auto &Next) {
    return M.Steps.StoppedBy || (M.isAlive() && M.known().with(Next.Reached));
  });
  M.Path.restore(Before);
  if (!Own.Calls.empty())
    M.record(LateCudaCall{Own.Calls.back().At, Own.Calls.back().Function,
                          M.Storage.locate(Address.T).In});
}

/// Exit handlers run in the opposite order of their registration. So an object
/// that is complete only after the runtime has started ends before the runtime.
static bool mayEndInTime(Interpreter &I, const Variable &Global,
                         const Value &Address) {
  if (Global.Constructor && I.Mem.U.Files.usesGpu(*Global.Constructor))
    return true;
  const Object *Own = I.M.Storage.locate(Address.T).In;
  if (!Global.IsInFunction || !Own)
    return false;
  return !I.IsMain || any_of(seq(Own->Index), [&](uint32_t Index) {
    const Object &Earlier = *I.M.Storage.object(Index);
    return Earlier.IsHandle ||
           (Earlier.isBlock() && isGpuMemory(Earlier.Where));
  });
}

void tearDown(Interpreter &I) {
  SmallVector<std::pair<const Variable *, Value>> Owners;
  for (const auto &[Global, Address] : I.Globals)
    if (Global->Lives == Variable::Static && Global->Is->NeedsDestructor &&
        !mayEndInTime(I, *Global, Address) &&
        (I.IsMain || I.Mem.U.TornDown.insert(Global).second))
      Owners.emplace_back(Global, Address);
  if (Owners.empty() || !I.M.isAlive())
    return;
  // Other functions may be called before the program ends.
  if (!I.IsMain)
    I.M.Unseen.clobber(/*SeesStatics=*/true);
  std::ranges::sort(Owners, {},
                    [](const auto &Next) { return Next.second.T->Id; });
  // What a destructor costs must not end the run.
  const SaveAndRestore Limit(I.M.Steps.StoppedBy);
  const SaveAndRestore<const Function *> TeachesNothing(I.Mem.Held.Entry,
                                                        nullptr);
  for (const auto &[Global, Address] : Owners)
    tearDown(I, *Global, Address);
}

} // namespace gputidy::flow
