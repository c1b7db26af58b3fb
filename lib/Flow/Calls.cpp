// Finding what a call calls, and running the bodies that are in sight.

#include "Device/Side.h"
#include "Flow/ApiCalls.h"
#include "Flow/Containers.h"
#include "Flow/Launches.h"
#include "Flow/UnknownCalls.h"
#include "llvm/Support/SaveAndRestore.h"

using namespace clang;

namespace gputidy {

constexpr Cause HasErrors = {Reason::ParseError};
constexpr Cause ForOtherSide = {Reason::Unsupported,
                                "a body that is compiled for the other side"};

llvm::SmallVector<Value, 6>
Interpreter::arguments(llvm::ArrayRef<const Expr *> Written) {
  llvm::SmallVector<Value, 6> Values;
  for (const Expr *Argument : Written)
    Values.push_back(evaluate(Argument));
  return Values;
}

const FunctionDecl *Interpreter::functionAt(const Value &Address) const {
  return Functions.lookup(M.Now.Known.resolve(Address.T));
}

/// Also evaluates the object of a member call.
const FunctionDecl *Interpreter::target(const CallExpr &E, Invocation &Call) {
  const FunctionDecl *Direct = E.getDirectCallee();
  const auto *Method = dyn_cast_or_null<CXXMethodDecl>(Direct);
  const auto *Member = dyn_cast<MemberExpr>(E.getCallee()->IgnoreParens());
  if (!Direct)
    return functionAt(evaluate(E.getCallee()));
  if (!Method || Method->isExplicitObjectMemberFunction() ||
      (Method->isStatic() && !isa<CXXOperatorCallExpr>(E)) ||
      (!Member && !isa<CXXOperatorCallExpr>(E)))
    return Direct;

  const Expr *Self = Member ? Member->getBase() : Call.Written.consume_front();
  Call.This = evaluate(Self);
  Call.ThisType = Self->IgnoreParenImpCasts()->getType();
  if (Member && Member->isArrow())
    Call.ThisType = Self->getType()->getPointeeType();
  if (!Method->isVirtual() || (Member && Member->hasQualifier()))
    return Method;
  if (const CXXMethodDecl *Final = Method->getDevirtualizedMethod(Self, false))
    return Final;
  if (const Site Constructed = HostVtables.lookup(Call.This.T);
      Device && Constructed.Loc.isValid())
    M.record(HostVirtualCall{Call.At, &Device->region(),
                             M.locate(Call.This.T).In, Constructed});
  if (const CXXRecordDecl *Dynamic = DynamicTypes.lookup(Call.This.T))
    return Method->getCorrespondingMethodInClass(Dynamic);
  return isLibrary(*Method) ? Method : nullptr;
}

Value Interpreter::call(const CallExpr &E, const Value &ResultAddress) {
  if (isa<CXXPseudoDestructorExpr>(E.getCallee()->IgnoreParens()))
    return {Terms.undefined()};
  Invocation Call = {&E};
  Call.ResultAddress = ResultAddress;
  Call.At = site(E.getExprLoc(), E.getSourceRange());
  Call.Written = {E.getArgs(), E.getNumArgs()};
  Call.Target = target(E, Call);
  Call.Arguments = arguments(Call.Written);
  if (!M.Now.Alive)
    return unknownAddress();
  Value Result = {Terms.undefined()};
  if (const auto *Launch = dyn_cast<CUDAKernelCallExpr>(&E))
    launchKernel(*this, *Launch, Call);
  else
    Result = call(Call);
  if (U.Program.isGpuSite(E))
    M.reach(&E);
  return Result;
}

const Cause *Interpreter::obstacleTo(const FunctionDecl &Body) const {
  const FunctionOutline &Own = U.Program.of(&Body);
  if (Own.IsBroken)
    return &HasErrors;
  unsigned Depth = 0;
  bool IsRecursive = false;
  for (const Frame *Active = Top; Active; Active = Active->Caller, ++Depth)
    IsRecursive |= Active->Function == &Body;
  // An entry point is always entered.
  const Cause *Limit =
      Top->Function || !Device
          ? limitOnCall(Depth, IsRecursive, Own.Weight, Own.UsesGpu)
          : nullptr;
  if (Limit && Device)
    U.LeftOnDevice.insert(&Body);
  return !Limit && isBodyForOtherSide(Body, Device != nullptr) ? &ForOtherSide
                                                               : Limit;
}

bool Interpreter::isFromCaller(const Object &Block) {
  return llvm::any_of(Top->Arguments, [&](const Value &Argument) {
    return llvm::any_of(M.targets(Argument.T), [&](const Object *Given) {
      // A pointer may be passed by reference.
      return Given == &Block ||
             (Given->Type && Given->Type->isPointer() &&
              llvm::is_contained(M.pointees(*Given), &Block));
    });
  });
}

Value Interpreter::result(const Invocation &Call, const Value &V) {
  if (Call.ResultAddress.T) {
    forget(Call.ResultAddress, Call.E ? sizeOf(Call.E->getType()) : nullptr);
    return Call.ResultAddress;
  }
  if (V.T)
    return V;
  return Call.E && Call.E->isPRValue() ? unknown(Call.E->getType())
                                       : unknownAddress();
}

static bool isTrivialAssignment(const FunctionDecl &F) {
  const auto *Method = dyn_cast<CXXMethodDecl>(&F);
  return Method && Method->isTrivial() &&
         (Method->isCopyAssignmentOperator() ||
          Method->isMoveAssignmentOperator());
}

Value Interpreter::call(const Invocation &Call) {
  if (!step())
    return unknownAddress();
  // Without a launch, a kernel does not run.
  if (Call.Target && isKernel(*Call.Target))
    return {Terms.undefined()};
  if (!Call.Target)
    return callUnknown(*this, Call);
  if (isTrivialAssignment(*Call.Target)) {
    const CXXRecordDecl *Class = cast<CXXMethodDecl>(Call.Target)->getParent();
    const QualType T = Context.getCanonicalTagType(Class);
    const auto *Written = dyn_cast_or_null<CXXOperatorCallExpr>(Call.E);
    if (!Class->isEmpty())
      copy(Call.This, Call.Arguments[0], sizeOf(T), &Layouts[T],
           Written ? Written->getArg(0) : Call.E, Call.written(0));
    return Call.This;
  }

  const Callee &Known = U.Program.callee(Call.Target);
  if (Known.IsLibrary && !Known.IsThirdParty && !Device &&
      U.Program.mayWait(*Call.Target))
    M.wait({});
  std::optional<Value> Result;
  if (Known.Row)
    Result = callApi(*this, *Known.Row, Call);
  else if (Known.Body && !obstacleTo(*Known.Body))
    Result = enter(*Known.Body, Call);
  else if (Known.IsLibrary)
    Result = callContainer(*this, Call);
  if (!Result)
    Result = callLauncher(*this, Call);
  if (!Result)
    Result = callUnknown(*this, Call);
  M.Now.Alive &= !Call.Target->isNoReturn();
  return *Result;
}

Value Interpreter::enter(const FunctionDecl &Body, const Invocation &Call) {
  const Callee &Known = U.Program.callee(&Body);
  Frame Own;
  Own.Function = &Body;
  Own.This = Call.This;
  Own.Arguments = Call.Arguments;
  Own.ResultAddress = Call.ResultAddress;
  Own.Caller = Top;
  if (Top->Loops == AccLoops::Serial)
    Own.Loops = AccLoops::Serial;
  const struct Call *Stack = M.Stack;
  if (Known.IsLibrary || Body.isImplicit())
    Own.ChargedTo = Call.At;
  else if (Call.At.Loc.isValid())
    Stack = U.Out.keep(gputidy::Call{Call.At.Loc, U.Out.text(Known.DisplayName),
                                     Call.At.Stack});
  const llvm::SaveAndRestore AtTop(
      M.InMain, Body.isMain() || (M.InMain && isa<CXXDestructorDecl>(Body)));
  const llvm::SaveAndRestore InFrame(Top, &Own);
  const llvm::SaveAndRestore OnStack(M.Stack, Stack);

  const size_t FirstLoss = M.Losses.size();
  inScope(Body.getBody()->getEndLoc(), [&] {
    for (const auto [Parameter, Argument] :
         llvm::zip(Body.parameters(), Call.Arguments)) {
      const Value Address = bindParameter(*Parameter, Argument);
      Own.Addresses[Parameter] = Address;
    }
    if (const auto *Constructor = dyn_cast<CXXConstructorDecl>(&Body))
      constructMembers(*Constructor);
    execute(Body.getBody());
  });
  M.reportLeaks(FirstLoss, nullptr, nullptr);
  Value Result = {Terms.undefined()};
  for (Jump &Return :
       takeJumps(0, [](const Jump &J) { return isa<ReturnStmt>(J.By); })) {
    const Site Exit = site(Return.By->getBeginLoc());
    std::swap(M.Now, Return.Then);
    M.reportLeaks(FirstLoss, Return.Result.T, Body.isMain() ? nullptr : &Exit);
    std::swap(M.Now, Return.Then);
    Result =
        choose(Terms, M.join(std::move(Return.Then)), Return.Result, Result);
  }
  M.Losses.erase(M.Losses.begin() + FirstLoss, M.Losses.end());
  if (const auto *Destructor = dyn_cast<CXXDestructorDecl>(&Body))
    destroyMembers(*Destructor);
  if (!Known.IsLibrary)
    M.reach(&Body);
  if (Call.ResultAddress.T)
    return Call.ResultAddress;
  return Result.T->isUndefined() && !Body.getReturnType()->isVoidType()
             ? unknown(Body.getReturnType())
             : Result;
}

} // namespace gputidy
