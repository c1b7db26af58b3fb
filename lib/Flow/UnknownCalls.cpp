#include "Flow/UnknownCalls.h"
#include "Device/Side.h"
#include "Flow/Containers.h"
#include "Flow/Obstacles.h"

using namespace clang;

namespace gputidy {

constexpr Cause LibraryAccess = {Reason::Unsupported,
                                 "a library call in device code"};

static void escape(Interpreter &I, const Value &V) {
  if (const Decl *Home = V.T ? I.HomeAt.lookup(V.T) : nullptr;
      Home && V.Element && V.Element->isPointer())
    I.U.Pointers.spoil(Home);
  if (V.T)
    I.M.forEachPlace(V.T, [&](Place At) { I.M.escape(*At.In); });
}

void runUnknownCode(Interpreter &I, const Invocation &Call, bool SeesStatics) {
  escape(I, Call.This);
  for (const Value &Argument : Call.Arguments)
    escape(I, Argument);
  if (I.Device) {
    ++I.Device->Phase;
    I.Device->MayHoldLock = true;
    // Only what this thread hands over: it cannot wait for the host's queues.
    for (const Value &Argument : llvm::concat<const Value>(
             llvm::ArrayRef(Call.This), llvm::ArrayRef(Call.Arguments)))
      if (Argument.T)
        I.forget(Argument, nullptr);
    return;
  }
  I.M.clobber(SeesStatics);
  I.M.wait({});
  // A program that sets the limit in this file does not set it elsewhere too.
  if (I.M.Now.HeapLimit->isUndefined() || !I.U.Program.setsHeapLimit())
    I.M.Now.HeapLimit = I.Terms.symbol();
}

Value libraryResult(Interpreter &I, const Invocation &Call) {
  if (isStatus(Call.Target->getReturnType()))
    return {I.Terms.constant(0)};
  return I.result(Call);
}

/// Makes unknown what a library function can write through one argument.
static void overwrite(Interpreter &I, const Value &Address, QualType Pointee,
                      bool IsOne) {
  if (Pointee.isNull() || Pointee.isConstQualified() ||
      Pointee->isFunctionType())
    return;
  const DataType &Element =
      Address.Element ? *Address.Element : I.Layouts[Pointee];
  const DataType *Scalar = Element.uniformScalar();
  const bool IsNumbers =
      Scalar && !Scalar->isPointer() && Scalar->Kind != DataType::Bytes;
  I.M.forEachPlace(Address.T, [&](Place At) {
    I.M.changeUnseen(*At.In);
    // `&s.count` leads to one member, not to an array.
    const DataType *Whole = At.In->Type;
    const bool IsMember = Whole && Whole->Kind == DataType::Record &&
                          Whole != &Element && Element.Size != 0;
    if (!IsNumbers)
      for (Object *Held : I.M.pointees(*At.In))
        I.M.escape(*Held);
    if (IsOne || (IsMember && !IsNumbers))
      I.M.forget(At, I.sizeOf(Pointee));
    else if (IsMember && At.Offset->isConstant())
      I.M.forget(At, I.Terms.constant(static_cast<int64_t>(
                         Whole->runFrom(At.Offset->Constant))));
    else
      I.M.forget(At, nullptr, IsNumbers);
  });
}

/// Whether the result depends on the values of the arguments alone.
static bool isPure(const Invocation &Call, llvm::StringRef Name) {
  return !Call.This.T && !Call.Arguments.empty() &&
         Call.Target->getReturnType()->isArithmeticType() &&
         llvm::all_of(Call.Target->parameters(),
                      [](const ParmVarDecl *Parameter) {
                        return Parameter->getType()->isArithmeticType();
                      }) &&
         !api::exchangesValues(Name);
}

static bool isUserCode(Interpreter &I, const Invocation &Call, size_t Index) {
  const QualType T = argumentType(Call, Index);
  return I.functionAt(Call.Arguments[Index]) ||
         (!T.isNull() && !callOperators(T).empty());
}

void followOnHost(Interpreter &I, const Invocation &Call, size_t Index,
                  llvm::StringRef Function, bool Writes) {
  const Expr *E = Call.written(Index);
  const QualType T = argumentType(Call, Index);
  if (I.Device || !E || !T->isPointerType())
    return;
  if (const Place At = I.M.locate(scalarArgument(I, Call, Index).T))
    I.M.touchOnHost(*At.In,
                    {{At.Offset, nullptr, I.M.Now.Known, I.M.Within},
                     Writes,
                     false,
                     /*IsPointer=*/true},
                    I.site(E), I.spelling(E), I.U.Out.text(Function));
}

/// Whether a function of the C or C++ library reads or writes through an
/// argument. Other pointers it only compares, stores or prints.
static bool followsArgument(Interpreter &I, const Invocation &Call,
                            size_t Index, const Callee &Known) {
  if (Known.IsThirdParty || Index >= Call.Target->getNumParams())
    return false;
  if (!api::isAlgorithm(Known.Name))
    return Index < 8 && (api::followedArguments(Known.Name) >> Index & 1) != 0;
  const QualType T = argumentType(Call, Index);
  const size_t First = isExecutionPolicy(argumentType(Call, 0)) ? 1 : 0;
  if (api::isFold(Known.Name) && Index >= First + 2 &&
      I.Context.hasSameUnqualifiedType(Call.Target->getReturnType(), T))
    return false;
  const QualType Element = elementOf(argumentType(Call, First));
  return !Call.Target->getParamDecl(Index)->getType()->isReferenceType() &&
         (Element.isNull() || !I.Context.hasSameUnqualifiedType(Element, T));
}

/// Accounts for what a library may keep of an argument.
static void handToLibrary(Interpreter &I, const Invocation &Call, size_t Index,
                          const Callee &Known) {
  const QualType T = argumentType(Call, Index);
  const llvm::StringRef Name = Known.Name;
  if (T.isNull())
    return;
  if (followsArgument(I, Call, Index, Known)) {
    followOnHost(I, Call, Index, Name, false);
  } else if ((!api::isGpuLibrary(Name) || !Call.Target->isExternC()) &&
             (Known.IsThirdParty || api::followedArguments(Name) == 0)) {
    I.M.untrack(
        pointerArgument(I, Call, Index).value_or(Call.Arguments[Index]).T);
  }
  if (T->isRecordType() || T->isPointerType())
    for (const Object *Given : I.M.targets(Call.Arguments[Index].T))
      I.M.untrackHeld(*Given);
}

static void passToLibrary(Interpreter &I, const Invocation &Call,
                          size_t Index) {
  const Value &Argument = Call.Arguments[Index];
  const QualType T = Index < Call.Target->getNumParams()
                         ? Call.Target->getParamDecl(Index)->getType()
                         : argumentType(Call, Index);
  if (T.isNull())
    return;
  if (const std::optional<Value> Pointer = pointerArgument(I, Call, Index)) {
    overwrite(I, *Pointer, elementOf(T.getNonReferenceType()), false);
    // A member of a C++ class may keep what it is given.
    if (Call.This.T || T->isVoidPointerType())
      escape(I, *Pointer);
  }
  if (T->isReferenceType())
    overwrite(I, Argument, T->getPointeeType(), true);
  if (Call.This.T && T.getNonReferenceType()->isRecordType())
    if (const Place At = I.M.locate(Argument.T))
      for (Object *Held : I.M.pointees(*At.In))
        I.M.escape(*Held);
}

static Value callUserCode(Interpreter &I, const Invocation &Call,
                          bool SeesStatics) {
  runUnknownCode(I, Call, SeesStatics);
  Value Result = I.result(Call);
  // A number that is computed from others may be rounded.
  if (Call.E && Call.E->isPRValue() && Call.E->getType()->isIntegerType() &&
      !Result.T->isBoolean() && !Call.Written.empty() &&
      llvm::all_of(Call.Written, [](const Expr *Argument) {
        return Argument->getType()->isIntegerType();
      }))
    Result.T = I.Terms.opaque(BO_Comma, {Result.T}, *Result.T);
  return Result;
}

static Value callLibrary(Interpreter &I, const Invocation &Call,
                         const Callee &Known) {
  const bool MayWait =
      !I.Device && (api::isGpuLibrary(Known.Name) ||
                    (Known.IsThirdParty && I.U.Program.mayWait(*Call.Target)));
  if (MayWait)
    I.M.wait({});
  if (api::isAtomicRead(Known.Name))
    I.poll();

  Expr::EvalResult Constant;
  if (Call.E && Call.E->isPRValue() && !Call.E->isValueDependent() &&
      (Call.Target->isConstexpr() || Call.Target->getBuiltinID() != 0) &&
      Call.E->EvaluateAsInt(Constant, I.Context))
    if (const std::optional<int64_t> Number =
            Constant.Val.getInt().tryExtValue())
      return {I.Terms.constant(*Number)};
  if (!(MayWait && Known.IsThirdParty) && isPure(Call, Known.Name)) {
    Value Result;
    llvm::SmallVector<const Term *> Parts;
    for (const Value &Argument : Call.Arguments) {
      Parts.push_back(Argument.T);
      Result.Reads |= Argument.Reads;
    }
    Result.T = I.Terms.opaque(reinterpret_cast<intptr_t>(&Known), Parts);
    return Result;
  }

  bool CallsBack = false;
  for (size_t Index = 0; Index < Call.Arguments.size(); ++Index) {
    CallsBack |= isUserCode(I, Call, Index);
    handToLibrary(I, Call, Index, Known);
    passToLibrary(I, Call, Index);
  }
  if (const auto *Method = dyn_cast<CXXMethodDecl>(Call.Target);
      Method && Call.This.T && !isa<CXXDestructorDecl>(Method))
    overwrite(I, Call.This, Method->getFunctionObjectParameterType(), true);
  if (CallsBack)
    runUnknownCode(I, Call, /*SeesStatics=*/true);
  if (I.Device) {
    // It may have a barrier in it.
    ++I.Device->Phase;
    I.Device->MayHoldLock |= api::mayLock(Known.Name);
    if (llvm::any_of(Call.Arguments, [&](const Value &Argument) {
          return llvm::any_of(
              I.M.targets(Argument.T),
              [&](const Object *Given) { return I.Device->isShared(*Given); });
        }))
      I.Device->miss(&LibraryAccess);
  }
  return libraryResult(I, Call);
}

Value callUnknown(Interpreter &I, const Invocation &Call) {
  const Callee *Known =
      Call.Target ? &I.U.Program.callee(Call.Target) : nullptr;
  const bool IsUserCode = !Known || !Known->IsLibrary;
  const Cause *Why = causeOfCall(I, Call);
  if (I.Device && IsUserCode)
    I.Device->miss(Why);
  if (Why && !I.Device && testsStatus(I, Call))
    I.M.doubtLastAllocation();
  Value Result;
  I.M.unfollowed(Why, askedAbout(I, Call), [&] {
    Result = IsUserCode
                 ? callUserCode(I, Call, /*SeesStatics=*/!Known || Known->Body)
                 : callLibrary(I, Call, *Known);
  });
  return Result;
}

} // namespace gputidy
