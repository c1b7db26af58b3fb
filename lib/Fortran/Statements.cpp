// Statements other than loops and directives.

#include "Fortran/Runner.h"
#include "llvm/Support/SaveAndRestore.h"

using namespace llvm;

namespace gputidy::fortran {

constexpr Cause OpaqueConstruct = {Reason::Unsupported, "a kind of statement"};

void Runner::land(int64_t Label) {
  // Latest first: then the paths' conditions cancel as they are joined.
  for (auto &[Target, Path] : reverse(Top->Jumps))
    if (Target == Label && Path.Alive) {
      M.join(Path);
      Path.Alive = false;
      Path.Objects = {};
    }
}

static void runAllocate(Runner &R, const Stmt &S) {
  const Expr &Target = *S[0];
  if (!Target.Named)
    return;
  SmallVector<Bounds> Shape;
  for (size_t Index = 3; Index < S.Operands.size(); Index += 2)
    Shape.push_back({S[Index], S[Index + 1]});
  Shape.resize(Target.Rank);
  R.allocateArray(Target, R.layOut(nullptr, *Target.Type, Shape), R.site(S.Loc),
                  S[1]);
  if (S[2])
    R.write(R.locate(Target), R.evaluate(*S[2]), &Target);
}

static void runScope(Runner &R, const Stmt &S) {
  for (const Variable *Local : S.Variables)
    R.declare(*Local);
  R.execute(S.Body);
  const bool IsWholeBody = &S == R.Top->Running->Body.data();
  if (const Variable *Result = R.Top->Running->Result;
      Result && IsWholeBody && R.M.Now.Alive && Result->Is == Variable::Plain &&
      Result->Shape.empty())
    R.Top->Result = R.read(R.bindingOf(*Result).Data, nullptr);
  // The main program's variables last as long as the program.
  for (const Variable *Local : reverse(S.Variables))
    if (R.M.Now.Alive && !(IsWholeBody && R.Top->Running->IsMain))
      R.end(*Local, S.EndLoc);
}

static void runOpaque(Runner &R, const Stmt &S) {
  for (const Expr *Named : S.Operands) {
    const Reference Data = R.locate(*Named);
    if (Named->Rank > 0 || !Named->Type->isScalar())
      R.loseSight(Data);
    else if (Named->Named->Intent != Variable::In)
      R.forget(Data);
  }
}

void Runner::run(const Stmt &S) {
  switch (S.Is) {
  case Stmt::Assign:
    return assign(*this, *S[0], *S[1]);
  case Stmt::Point:
    return point(*this, *S[0], S[1]);
  case Stmt::Call:
  case Stmt::Read:
    for (const Expr *Item : S.Operands)
      evaluate(Item);
    return;
  case Stmt::Change:
    for (const Expr *Item : S.Operands) {
      const Value Input = unknown();
      TermPool::name(Input.T, Item->Text);
      write(locate(*Item), Input, Item);
    }
    return;
  case Stmt::Launch:
    return launchKernel(*this, S);
  case Stmt::CufKernel:
    return runCufKernel(*this, S);
  case Stmt::Acc:
    return runDirective(*this, S);
  case Stmt::Allocate:
    return runAllocate(*this, S);
  case Stmt::Deallocate:
    if (S[0]->Named)
      deallocate(descriptorOf(*S[0]), *S[0]->Named, site(S.Loc));
    if (S[1])
      write(locate(*S[1]), {Terms.constant(0)}, S[1]);
    return;
  case Stmt::If: {
    M.InCondition = true;
    const Term *Holds = condition(S[0]);
    M.InCondition = false;
    M.branch(Holds, [&] { execute(S.Body); }, [&] { execute(S.Else); });
    return;
  }
  case Stmt::Do:
  case Stmt::While:
    return runLoop(*this, S);
  case Stmt::Jump:
    // One backwards never lands: the code above has been run once.
    Top->Jumps.emplace_back(S.Label, M.leave());
    return;
  case Stmt::Stop:
    M.Now.Alive = false;
    return;
  case Stmt::Opaque:
    return M.unfollowed(&OpaqueConstruct, {}, [&] { runOpaque(*this, S); });
  case Stmt::Scope:
    return runScope(*this, S);
  case Stmt::Associate: {
    Reference Data = locate(*S[0]);
    if (!S[0]->isDesignator() && S[0]->Rank == 0) {
      Data = newLocal(Data, "", S.Loc);
      write(Data, evaluate(*S[0]), nullptr);
    }
    Top->Names[S.Variables[0]] = {Data};
    return;
  }
  case Stmt::Target:
    return;
  }
}

void Runner::execute(ArrayRef<Stmt> Code) {
  const SaveAndRestore Deeper(Nesting, Nesting + 1);
  for (const Stmt &Next : Code) {
    if (Next.Is == Stmt::Target)
      land(Next.Label);
    if (Next.Is == Stmt::Target || !M.Now.Alive || !step())
      continue;
    run(Next);
    if (M.Out.WantsPlaces || startsDeviceCode(Next))
      M.reach(&Next);
  }
}

} // namespace gputidy::fortran
