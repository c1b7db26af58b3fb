#include "Flow/Exceptions.h"
#include "llvm/Support/SaveAndRestore.h"

using namespace llvm;

namespace gputidy::flow {

void evaluateThrow(Interpreter &I, const Expr &Throw) {
  Machine &M = I.M;
  // With no handler in sight, it may end the program at once.
  if (M.Device || I.Stack.CaughtBy == Frames::Nobody) {
    M.Path.end();
    return;
  }
  if (const Term *Thrown = Throw[0] ? evaluate(I, *Throw[0]).T : nullptr) {
    M.Life.untrack(Thrown);
    for (const Object *Holder : M.Storage.targets(Thrown))
      M.Life.untrackHeld(*Holder);
  }
  if (!M.isAlive())
    return;
  I.Stack.jump(ThrowLabel, Throw.Loc);
  I.Stack.Top->Jumps.back().Thrown =
      !Throw[0] && I.Stack.Top->Handling ? I.Stack.Top->Handling : Throw.Of;
}

/// Whether a constructor starts with another of its class, after which the
/// destructor does run.
static bool delegates(const Function &Constructor) {
  bool Found = false;
  auto Visit = [&](const Expr &E) {
    const Function *F = E.Site ? E.Site->Callee : nullptr;
    return !(Found |= F && F->Is == Function::Constructor &&
                      F->Self->isSameAs(Constructor.Self));
  };
  Walker{nullptr, Visit}.walk(ArrayRef(Constructor.Defined->Code).take_front());
  return Found;
}

/// No destructor runs for an object whose constructor throws, so what its plain
/// pointers lead to is lost.
static void abandonObject(Interpreter &I, const Site &At) {
  const Function &F = *I.Stack.Top->Running;
  if (F.Is != Function::Constructor || !F.Self->Class || delegates(F))
    return;
  Machine &M = I.M;
  const Value Self = I.Stack.Top->Names.lookup(F.Defined->Self);
  for (const Member &Part : F.Self->Class->Members)
    if (const Place Slot =
            Self.T && Part.Is->isPointer()
                ? M.Storage.locate(I.Mem.offset(Self, Part.Offset).T)
                : Place()) {
      M.Life.lose(M.Storage.load(Slot, *Part.Is->Layout).T, *Slot.In,
                  Leak::OutOfScope, At);
      M.Storage.store(Slot, *Part.Is->Layout, {I.Terms.constant(0)});
    }
}

void passExceptionsOn(Interpreter &I, Location Call, size_t FirstLoss) {
  Machine &M = I.M;
  for (Jump &Thrown : I.Stack.takeJumps(ThrowLabel)) {
    const Site Exit = M.site(Thrown.Loc);
    if (I.Stack.CaughtBy == Frames::Resumes)
      M.Path.visit(Thrown.Then, [&] {
        abandonObject(I, Exit);
        M.Life.reportLeaks(FirstLoss, nullptr, &Exit);
      });
    Thrown.Loc = Call;
    I.Stack.rethrow(std::move(Thrown), *I.Stack.Top->Outer);
  }
}

static bool isOrDerivesFrom(const Type &T, const Type &Base) {
  if (T.isPointer() && Base.isPointer())
    return isOrDerivesFrom(*T.Inner, *Base.Inner);
  return T.isSameAs(&Base) ||
         (T.Class && any_of(T.Class->Members, [&](const Member &Part) {
            return Part.IsBase && isOrDerivesFrom(*Part.Is, Base);
          }));
}

static bool catches(const Stmt &Handler, const Type *Thrown) {
  return !Handler.Named ||
         (Thrown && isOrDerivesFrom(*Thrown, Handler.Named->Is->value()));
}

/// Whether the program goes on after some handler, so that a leak matters.
static bool resumes(const Interpreter &I, const Stmt &Try) {
  if (I.Stack.Top->Running->IsMain && !I.M.Within && I.M.Steps.Unrolled == 1)
    return false;
  return any_of(Try.Else, [](const Stmt &Handler) {
    bool Ends = false;
    auto Visit = [&](const Expr &E) {
      return !(Ends |= E.Is == Expr::Throw || (E.Site && E.Site->Callee &&
                                               E.Site->Callee->NeverReturns));
    };
    Walker{nullptr, Visit}.walk(Handler);
    return !Ends;
  });
}

/// Runs a handler that only code out of sight leads to. That may throw anywhere
/// in the block, so what the block changes is unknown. The path ends there.
static void runAlone(Interpreter &I, const Stmt &Handler, const State &Entry,
                     ArrayRef<Store> Later) {
  Machine &M = I.M;
  std::vector<Jump> &Jumps = I.Stack.Top->Jumps;
  const size_t FirstJump = Jumps.size();
  const size_t FirstLoss = M.Life.losses();
  M.Path.join(Entry);
  for (const Store &Next : Later)
    M.Path.forgetChanges(Next);
  M.Unseen.clobberOnly({}, {});
  M.Order.wait({});
  M.Gpu.switchTable();
  execute(I, Handler.Body);
  M.Path.end();
  Jumps.erase(Jumps.begin() + FirstJump, Jumps.end());
  M.Life.keepLosses(FirstLoss);
}

void runTry(Interpreter &I, const Stmt &Try) {
  Machine &M = I.M;
  if (M.Device)
    return execute(I, Try.Body);
  Frame &Top = *I.Stack.Top;
  const State Entry = M.now();
  const size_t FirstJump = Top.Jumps.size();
  {
    const SaveAndRestore Inside(
        I.Stack.CaughtBy,
        resumes(I, Try) ? Frames::Resumes
                        : std::max(I.Stack.CaughtBy, Frames::EndsProgram));
    execute(I, Try.Body);
  }
  SmallVector<Store> Later = {M.now().Objects};
  for (const Jump &Left : drop_begin(Top.Jumps, FirstJump))
    if (Left.Then.Alive)
      Later.push_back(Left.Then.Objects);
  std::vector<Jump> Thrown = I.Stack.takeJumps(ThrowLabel, FirstJump);
  SmallVector<State, 2> Ends = {M.Path.leave()};
  for (const Stmt &Handler : Try.Else) {
    SmallSetVector<const Type *, 1> Caught;
    erase_if(Thrown, [&](const Jump &Next) {
      if (!catches(Handler, Next.Thrown))
        return false;
      M.Path.join(Next.Then);
      Caught.insert(Next.Thrown);
      return true;
    });
    const SaveAndRestore Inside(Top.Handling,
                                Caught.size() == 1 ? Caught[0] : nullptr);
    if (M.isAlive()) {
      execute(I, Handler.Body);
      Ends.push_back(M.Path.leave());
    } else if (I.Mem.U.usesGpu(Handler) && !M.Steps.StoppedBy) {
      runAlone(I, Handler, Entry, Later);
    }
  }
  if (I.Stack.CaughtBy != Frames::Nobody)
    for (Jump &Next : reverse(Thrown))
      I.Stack.rethrow(std::move(Next), Top);
  for (State &End : Ends)
    M.Path.join(std::move(End));
}

} // namespace gputidy::flow
