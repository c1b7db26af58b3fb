#include "Flow/AllocationSites.h"
#include "Api/Conventions.h"

using namespace llvm;

namespace gputidy::flow {

namespace {

/// Where device code starts, and the calls from there.
struct Reach {
  StringRef Entry;
  Location EntryLoc;
  bool IsCuda;
  /// As in a DeviceAllocationSite.
  StringRef Directives = {};
  const Call *Stack = nullptr;
  /// It starts at a function that only the host may ever call.
  bool MayBeOnHost = false;
};

class SiteFinder {
public:
  SiteFinder(Program &Source, const Settings &Options, Trace &Into)
      : Source(Source), Options(Options), Into(Into) {}

  void run();

private:
  void findStarts(const Function &F);
  void enter(const Function &F, const Reach &From);
  void drain();
  void walk(ArrayRef<Stmt> Code, const Reach &From);
  void walk(const Expr *E, const Reach &From);
  bool visit(const Expr &E, const Reach &From);
  void follow(const Function *F, Location Loc, const Reach &From);
  void inspect(const CallSite &Call, const Reach &From);
  void record(const Reach &From, Site At, DeviceAllocationSite::Form Kind,
              StringRef Name, StringRef Bound = "");

  Program &Source;
  const Settings &Options;
  Trace &Into;
  std::deque<std::pair<const Function *, Reach>> Open;
  /// With whether it was reached from a directive.
  DenseSet<std::pair<const Function *, unsigned>> Entered;
  /// One container is one finding, however often it grows.
  DenseSet<const Variable *> Containers;
};

} // namespace

void SiteFinder::run() {
  const bool IsCuda = Source.Traits.IsCudaCxx;
  // Launches and regions go first, so that a call chain starts at one if it
  // can.
  for (const Function *F : Source.Functions) {
    if (F->IsKernel)
      enter(*F, {Into.text("kernel " + F->DisplayName), F->Loc, IsCuda});
    if (!F->IsBroken && !F->Sites.empty())
      findStarts(*F);
  }
  drain();
  for (const Function *F : Source.Functions) {
    if (F->IsDeclareTarget && Options.OmpOffload)
      enter(*F, {Into.text("'declare target' function " + F->DisplayName),
                 F->Loc, false, "OpenMP", nullptr, true});
    else if (F->IsRoutine && !F->IsDeclareTarget && Options.AccOffload)
      enter(*F, {Into.text("acc routine " + F->DisplayName), F->Loc, false,
                 "OpenACC"});
    else if (F->isDeviceOnly())
      enter(*F, {F->Is == Function::Lambda
                     ? "a device lambda"
                     : Into.text("device function " + F->DisplayName),
                 F->Loc, IsCuda});
    drain();
  }
}

void SiteFinder::findStarts(const Function &F) {
  auto VisitStmt = [&](const Stmt &S) {
    // In the order of Standard.
    constexpr std::pair<StringLiteral, StringLiteral> Names[] = {
        {"an OpenACC compute region", "OpenACC"},
        {"a target region", "OpenMP"},
        {"a 'do concurrent' loop", "'do concurrent'"}};
    if (S.Does && S.Does->Is == Directive::Compute &&
        Options.offloads(S.Does->By)) {
      const auto &[Entry, Directives] = Names[to_underlying(S.Does->By)];
      walk(S.Body, {Entry, S.Loc, false, Directives});
    }
    return true;
  };
  auto VisitExpr = [&](const Expr &E) {
    if (E.Site && E.Site->RunsOnDevice)
      for (const Argument &Given : E.Site->Arguments)
        for (const Function *Body : Given.Is->callOperators())
          enter(*Body,
                {Into.text("parallel algorithm '" + E.Site->Callee->Name + "'"),
                 E.Site->Range.Begin, Source.Traits.IsCudaCxx});
    return true;
  };
  Walker{VisitStmt, VisitExpr}.walk(Source.define(F).Code);
}

void SiteFinder::enter(const Function &F, const Reach &From) {
  if (F.HasBody && !F.IsBroken &&
      Entered.insert({&F, From.Directives.empty()}).second &&
      !Source.define(F).IsNotForDevice)
    Open.emplace_back(&F, From);
}

void SiteFinder::drain() {
  for (; !Open.empty(); Open.pop_front())
    walk(Open.front().first->Defined->Code, Open.front().second);
}

/// The value of a condition, if the device compile folds it.
static std::optional<bool> settledOnDevice(const Expr &E) {
  if (E.Is == Expr::Integer)
    return E.Number != 0;
  if (const Function *F = E.Site ? E.Site->Callee : nullptr;
      F && F->Row && F->Row->Does == api::Effect::OnDevice &&
      E.Site->Arguments.size() == 1)
    return api::meansDevice(E.Site->Arguments[0].Constant);
  if (const Function *F = E.Site ? E.Site->Callee : nullptr;
      F && F->Row && F->Row->Does == api::Effect::OnHost)
    return false;
  const bool IsEquality = E.Is == Expr::Binary && (E.Op == Operator::Equal ||
                                                   E.Op == Operator::NotEqual);
  if (!IsEquality &&
      !is_contained(
          {Expr::Convert, Expr::Cleanup, Expr::Not, Expr::And, Expr::Or}, E.Is))
    return std::nullopt;
  const std::optional<bool> Left = settledOnDevice(*E[0]);
  if (!E[1])
    return Left && E.Is == Expr::Not ? !*Left : Left;
  const std::optional<bool> Right = settledOnDevice(*E[1]);
  if (IsEquality)
    return Left && Right == false
               ? std::optional(*Left == (E.Op == Operator::NotEqual))
               : std::nullopt;
  const bool Decisive = E.Is == Expr::Or;
  if (Left == Decisive || Right == Decisive)
    return Decisive;
  return Left && Right ? std::optional(!Decisive) : std::nullopt;
}

static bool endsInReturn(ArrayRef<Stmt> Code) {
  return !Code.empty() &&
         (Code.back().Is == Stmt::Scope ? endsInReturn(Code.back().Body)
                                        : Code.back().Is == Stmt::Return);
}

void SiteFinder::walk(ArrayRef<Stmt> Code, const Reach &From) {
  for (const Stmt &S : Code) {
    if (const std::optional<bool> Taken =
            S.Is == Stmt::If ? settledOnDevice(*S[0]) : std::nullopt) {
      walk(*Taken ? S.Body : S.Else, From);
      // What follows `if (acc_on_device(...)) return` is host code too.
      if (endsInReturn(*Taken ? S.Body : S.Else))
        return;
      continue;
    }
    if (S.Is == Stmt::Declare && !S.Named->RunTimeBound.empty())
      record(From, {S.Named->Loc, S.Named->Range}, DeviceAllocationSite::Vla,
             S.Named->Name, S.Named->RunTimeBound);
    for (const Expr *Operand : S.Operands)
      walk(Operand, From);
    walk(S.Body, From);
    walk(S.Else, From);
  }
}

void SiteFinder::walk(const Expr *E, const Reach &From) {
  auto VisitStmt = [&](const Stmt &S) {
    walk(S, From);
    return false;
  };
  Walker{VisitStmt, [&](const Expr &Part) { return visit(Part, From); }}.walk(
      E);
}

bool SiteFinder::visit(const Expr &E, const Reach &From) {
  if (const std::optional<bool> Taken =
          E.Is == Expr::Select ? settledOnDevice(*E[0]) : std::nullopt) {
    walk(E[*Taken ? 1 : 2], From);
    return false;
  }
  if (E.Is == Expr::Allocate) {
    record(From, {E.Range.Begin, E.Range}, DeviceAllocationSite::Call, "new");
  } else if (E.Is == Expr::AllocateArray) {
    record(From, {E.Loc}, DeviceAllocationSite::Call, "allocate");
  } else if (E.Is == Expr::Delete) {
    follow(E.Target, E.Loc, From);
    follow(E.Of && E.Of->Class ? E.Of->Class->Destructor : nullptr, E.Loc,
           From);
  } else if (const CallSite *Call = E.Site; Call && Call->Callee) {
    follow(Call->Callee, Call->Loc, From);
    if (Call->Callee->Is == Function::Constructor && Call->SelfType->Class)
      follow(Call->SelfType->Class->Destructor, Call->Loc, From);
    if (Call->Callee->isLibrary())
      inspect(*Call, From);
  }
  return true;
}

void SiteFinder::follow(const Function *F, Location Loc, const Reach &From) {
  if (!F || F->isLibrary() || F->IsReplacedOnDevice)
    return;
  Reach Deeper = From;
  Deeper.Stack = Into.keep(Call{Loc, F->DisplayName, From.Stack});
  enter(*F, Deeper);
}

void SiteFinder::inspect(const CallSite &Call, const Reach &From) {
  using enum api::Operation;
  const Function &F = *Call.Callee;
  const Site At = {Call.Range.Begin, Call.Range};
  if (F.Row && F.Row->Does == api::Effect::Allocate) {
    // Code for both sides must have a flag that keeps the device from it.
    if (!F.IsPlacement &&
        !(From.MayBeOnHost && api::isOpenMpHostRoutine(F.Name)))
      record(From, At, DeviceAllocationSite::Call, F.Name);
    return;
  }
  if (F.Does == Make || api::allocatesOnStack(F.Name)) {
    record(From, At, DeviceAllocationSite::Call, F.Does ? F.Name : "alloca");
    return;
  }
  const Container *Class = Call.SelfType ? Call.SelfType->container() : nullptr;
  if (!Class || !Class->Row->allocates())
    return;
  const bool Fills =
      F.Is == Function::Constructor && !Call.Arguments.empty() && !F.Moves;
  const bool Grows =
      F.Does == Append || F.Does == Insert || F.Does == Resize ||
      (F.Does == Reshape && !api::dropsElements(F.Name.rsplit("::").second));
  const Expr *Self = Call.Self;
  while (Self->Is == Expr::Rebase)
    Self = (*Self)[0];
  if ((Fills || Grows) && (Self->Is != Expr::Name ||
                           Containers.insert(Self->Named).second || Fills))
    record(From, At, DeviceAllocationSite::Container, Class->Row->Name);
}

void SiteFinder::record(const Reach &From, Site At,
                        DeviceAllocationSite::Form Kind, StringRef Name,
                        StringRef Bound) {
  At.Stack = From.Stack;
  Into.record(DeviceAllocationSite{At, Kind, Name, Bound, From.Entry,
                                   From.EntryLoc, From.IsCuda,
                                   From.Directives});
}

void findAllocationSites(Program &Source, const Settings &Options,
                         Trace &Into) {
  SiteFinder(Source, Options, Into).run();
}

} // namespace gputidy::flow
