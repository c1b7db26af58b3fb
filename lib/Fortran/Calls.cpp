// Calls of the user's procedures.

#include "Fortran/Runner.h"
#include "Model/Finding.h"
#include "llvm/Support/SaveAndRestore.h"

using namespace llvm;

namespace gputidy::fortran {

const Cause *Runner::obstacleTo(const Procedure &Callee) {
  if (Callee.Body.empty()) {
    const Cause *&Kept = U.OutOfSight[&Callee];
    if (!Kept)
      Kept = M.Out.keep(
          Cause{Reason::OutOfSight, M.Out.text(quoted(Callee.Name))});
    return Kept;
  }
  unsigned Depth = 1;
  bool IsRecursive = false;
  for (const Frame *Active = Top; Active; Active = Active->Caller, ++Depth)
    IsRecursive |= Active->Running == &Callee;
  const Cause *Limit = limitOnCall(Depth, IsRecursive, U.Code.weightOf(Callee),
                                   U.Code.usesGpu(Callee));
  if (Limit && Device)
    U.LeftOnDevice.insert(&Callee);
  return Limit;
}

static Binding evaluateArgument(Runner &R, const Expr *Actual,
                                const Variable *Dummy) {
  if (!Dummy)
    return {};
  Binding Result = {R.nowhere(*Dummy->Type, Dummy->Shape.size())};
  if (!Actual) {
    Result.IsPresent = R.Terms.boolean(false);
    return Result;
  }
  if (Actual->Is == Expr::Name)
    Result.IsPresent = R.bindingOf(*Actual->Named).IsPresent;
  if (Dummy->hasDescriptor())
    Result.Descriptor = R.descriptorOf(*Actual);
  if (Result.Descriptor || (Result.IsPresent && Result.IsPresent->is(0)))
    return Result;
  if (!Actual->isDesignator() || (Dummy->IsValue && Dummy->Type->isScalar())) {
    const Value V = R.evaluate(*Actual);
    if (Dummy->Shape.empty() && Dummy->Type->isScalar()) {
      Result.Data = R.newLocal(Result.Data, Dummy->Name, Dummy->Loc);
      R.write(Result.Data, V, nullptr);
    }
    return Result;
  }
  const Reference Data = R.locate(*Actual);
  // What is not contiguous is copied for a dummy that has to be.
  if (Dummy->Is == Variable::AssumedShape
          ? Data.Shape.size() == Dummy->Shape.size()
          : Dummy->Is == Variable::Plain && !Dummy->IsValue &&
                (Data.Shape.empty() || R.bytesOf(Data)))
    Result.Data = Data;
  else if (!Dummy->IsValue)
    R.loseSight(Data);
  return Result;
}

SmallVector<Binding> Runner::evaluateArguments(const Expr &Call) {
  const SaveAndRestore Whole(Counters, {});
  SmallVector<Binding> Arguments;
  for (const auto [Index, Dummy] : enumerate(Call.Target->Dummies))
    Arguments.push_back(evaluateArgument(*this, Call[Index], Dummy));
  return Arguments;
}

/// Gives the dummy arrays the bounds that they are declared with.
static void shapeDummies(Runner &R, const Procedure &Callee) {
  for (const Variable::Form Kind : {Variable::AssumedShape, Variable::Plain})
    for (const Variable *Dummy : Callee.Dummies) {
      if (!Dummy || Dummy->Is != Kind)
        continue;
      Reference Data = R.Top->Names[Dummy].Data;
      if (Kind == Variable::Plain)
        Data = R.layOut(Data.Address, *Dummy->Type, Dummy->Shape);
      else
        for (auto [Along, Declared] : zip(Data.Shape, Dummy->Shape))
          Along.Lower = Declared.Lower ? R.evaluate(*Declared.Lower).T
                                       : R.Terms.constant(1);
      R.Top->Names[Dummy].Data = Data;
      if (Dummy->IsDeclared)
        R.M.untrack(Data.Address);
    }
}

Value Runner::enter(const Procedure &Callee, ArrayRef<Binding> Arguments,
                    SourceLocation From) {
  Frame Own = {&Callee, Top};
  if (Top && Top->Loops == AccLoops::Serial)
    Own.Loops = AccLoops::Serial;
  const SaveAndRestore InFrame(Top, &Own);
  const SaveAndRestore Whole(Counters, {});
  const SaveAndRestore AtTop(M.InMain, Callee.IsMain);
  const SaveAndRestore<const Call *> OnStack(
      M.Stack,
      From.isValid()
          ? M.Out.keep(Call{From, M.Out.text(quoted(Callee.Name)), M.Stack})
          : M.Stack);
  for (const auto [Dummy, Argument] : zip(Callee.Dummies, Arguments))
    if (Dummy)
      Own.Names[Dummy] = Argument;
  shapeDummies(*this, Callee);
  for (const Variable *Dummy : Callee.Dummies)
    if (Dummy && Dummy->Is == Variable::Allocatable &&
        Dummy->Intent == Variable::Out)
      deallocate(Own.Names[Dummy].Descriptor, *Dummy, site(Callee.Loc));
  execute(Callee.Body);
  M.Losses.clear();
  M.reach(&Callee);
  return Own.Result.T ? Own.Result : unknown();
}

Value Runner::enter(const Procedure &Callee, const Expr *Call) {
  if (Call)
    return enter(Callee, evaluateArguments(*Call), Call->Range.getBegin());
  SmallVector<Binding> Arguments;
  for (const Variable *Dummy : Callee.Dummies)
    Arguments.push_back(Dummy ? unknownVariable(*Dummy) : Binding());
  return enter(Callee, Arguments, {});
}

Value Runner::runUnknown(const Expr &Call) {
  const Procedure &Callee = *Call.Target;
  for (const auto [Index, Actual] : enumerate(Call.Operands)) {
    if (!Actual)
      continue;
    const Variable *Dummy =
        Index < Callee.Dummies.size() ? Callee.Dummies[Index] : nullptr;
    if (!Actual->isDesignator() || (Dummy && Dummy->IsValue)) {
      M.untrack(evaluate(*Actual).T);
      continue;
    }
    const Reference Data = locate(*Actual);
    if (Actual->Type->isPointer())
      M.untrack(read(Data, nullptr).T);
    const bool IsOnlyRead = Dummy && Dummy->Intent == Variable::In;
    if (!IsOnlyRead)
      forget(Data);
    // It may map the data, or use its device copy.
    M.untrack(Data.Address);
    if (!IsOnlyRead && (Dummy ? Dummy->hasDescriptor()
                              : Callee.From == Procedure::Library &&
                                    Callee.Name.contains("alloc")))
      writeDescriptor(descriptorOf(*Actual),
                      nowhere(*Actual->Type, Actual->Rank));
  }
  if (Device) {
    Device->Phase += Callee.IsPure ? 0 : 1;
    Device->MayHoldLock |= Callee.From == Procedure::User && !Callee.IsPure;
  } else if (!Callee.IsPure) {
    M.wait({});
    if (Callee.From == Procedure::User) {
      M.clobber(/*SeesStatics=*/!Callee.Body.empty());
      M.Now.HeapLimit = Terms.symbol();
    }
  }
  // A large procedure that is not followed may change its host's variables.
  if (!Callee.Body.empty())
    forEachExpr(Callee.Body, [&](const Expr &E) {
      if (E.Is == Expr::Name && E.Named->Intent != Variable::In &&
          Top->Running != &Callee && Top->Names.contains(E.Named))
        loseSight(locate(E));
    });
  return unknown(Call.Type);
}

Value Runner::callUnknown(const Expr &Call) {
  const Procedure &Callee = *Call.Target;
  const Cause *Why =
      Callee.From == Procedure::User ? obstacleTo(Callee) : nullptr;
  if (Device)
    Device->miss(Why);
  Value Result;
  M.unfollowed(Why, {}, [&] { Result = runUnknown(Call); });
  return Result;
}

Value Runner::call(const Expr &Call) {
  const Procedure &Callee = *Call.Target;
  if (Callee.Row)
    return callLibrary(*this, Call);
  if (Callee.From == Procedure::Intrinsic)
    return callIntrinsic(*this, Call);
  SetsDefaultStream |= Callee.Name == "cudaforsetdefaultstream";
  const bool IsOnArrays =
      Callee.IsElemental && any_of(Call.Operands, [](const Expr *Actual) {
        return Actual && Actual->Rank > 0;
      });
  return !obstacleTo(Callee) && !IsOnArrays && !Callee.IsKernel
             ? enter(Callee, &Call)
             : callUnknown(Call);
}

} // namespace gputidy::fortran
