#include "Flang/TreeBuilder.h"
#include "flang/Semantics/tools.h"

using namespace llvm;

namespace gputidy::fortran {

template <typename T>
static void addLabel(const parser::Statement<T> &Of, Block &To) {
  if (Of.label)
    To.push_back(
        {.Is = Stmt::Target, .Label = static_cast<int64_t>(*Of.label)});
}

void TreeBuilder::addOpaque(ArrayRef<const parser::Name *> Names, Block &To) {
  Stmt New = {Stmt::Opaque};
  for (const parser::Name *Name : Names) {
    const Symbol *Named = Name->symbol ? &Name->symbol->GetUltimate() : nullptr;
    if (!Named || Named->owner().IsDerivedType() ||
        semantics::IsNamedConstant(*Named))
      continue;
    if (const auto *Group = Named->detailsIf<semantics::NamelistDetails>()) {
      for (const Symbol &Member : Group->objects()) {
        const parser::Name Own = {Member.name(), const_cast<Symbol *>(&Member)};
        New.Operands.push_back(lower(Own));
      }
    } else if (Named->has<semantics::ObjectEntityDetails>() ||
               Named->has<semantics::AssocEntityDetails>()) {
      if (const Expr *Found = lower(*Name); Found->Named)
        New.Operands.push_back(Found);
    } else if (semantics::IsProcedure(*Named) &&
               !Named->attrs().test(semantics::Attr::INTRINSIC)) {
      Expr &Call = make(Expr::Call, Name->source, typeOf({}));
      Call.Target = &Into.Procedures.emplace_back();
      To.push_back({Stmt::Call, {}, {&Call}});
    }
  }
  To.push_back(std::move(New));
}

void TreeBuilder::addJump(const std::optional<parser::Name> &Name, bool IsExit,
                          Block &To) {
  for (const Exits &Outer : reverse(Enclosing))
    if (Name ? Outer.Name && Outer.Name->source == Name->source
             : Outer.Next != 0) {
      To.push_back(
          {.Is = Stmt::Jump, .Label = IsExit ? Outer.After : Outer.Next});
      return;
    }
}

void TreeBuilder::named(const std::optional<parser::Name> &Name, Block &To,
                        function_ref<void()> Lower) {
  Enclosing.push_back({Name ? &*Name : nullptr, --LastLabel, 0});
  Lower();
  if (Name)
    To.push_back({.Is = Stmt::Target, .Label = Enclosing.back().After});
  Enclosing.pop_back();
}

void TreeBuilder::add(const parser::AssignmentStmt &Assignment, Block &To) {
  const Expr *Target = lower(std::get<0>(Assignment.t));
  To.push_back({Stmt::Assign,
                Target->Range.Begin,
                {Target, lower(std::get<1>(Assignment.t))}});
}

void TreeBuilder::add(const parser::CallStmt &Call, Block &To) {
  const auto *Name = std::get_if<parser::Name>(&std::get<0>(Call.call.t).u);
  const Expr &Called =
      call(Call.call, Name ? Name->source : Call.source, Call.typedCall.get());
  Stmt New = {
      Call.chevrons ? Stmt::Launch : Stmt::Call, Called.Range.Begin, {&Called}};
  if (Call.chevrons)
    std::apply(
        [&](const auto &...Parts) {
          append_values(New.Operands, lower(Parts)...);
        },
        Call.chevrons->t);
  To.push_back(std::move(New));
}

void TreeBuilder::add(const parser::AllocateStmt &Allocate, CharBlock Source,
                      Block &To) {
  const Expr *Status = nullptr;
  const Expr *Filler = nullptr;
  for (const parser::AllocOpt &Option : std::get<2>(Allocate.t)) {
    const auto *Report = as<parser::StatOrErrmsg>(Option);
    if (const auto *Given =
            Report ? as<parser::StatVariable>(*Report) : nullptr)
      Status = lower(*Given);
    if (const auto *Given = as<parser::AllocOpt::Source>(Option))
      Filler = lower(*Given);
    if (const auto *Given = as<parser::AllocOpt::Pinned>(Option))
      To.push_back({Stmt::Change, {}, {lower(*Given)}});
  }
  for (const parser::Allocation &Next : std::get<1>(Allocate.t)) {
    Stmt New = {Stmt::Allocate,
                locate(Source),
                {lower(std::get<0>(Next.t)), Status, Filler}};
    for (const parser::AllocateShapeSpec &Along : std::get<1>(Next.t))
      append_values(New.Operands, lower(std::get<0>(Along.t)),
                    lower(std::get<1>(Along.t)));
    To.push_back(std::move(New));
  }
}

void TreeBuilder::add(const parser::ActionStmt &Action, CharBlock Source,
                      Block &To) {
  const Location Loc = locate(Source);
  if (const auto *Assignment = as<parser::AssignmentStmt>(Action)) {
    add(*Assignment, To);
  } else if (const auto *Call = as<parser::CallStmt>(Action)) {
    add(*Call, To);
  } else if (const auto *Allocate = as<parser::AllocateStmt>(Action)) {
    add(*Allocate, Source, To);
  } else if (const auto *Free = as<parser::DeallocateStmt>(Action)) {
    const Expr *Status = nullptr;
    for (const parser::StatOrErrmsg &Report : std::get<1>(Free->t))
      if (const auto *Given = as<parser::StatVariable>(Report))
        Status = lower(*Given);
    for (const parser::AllocateObject &Next : std::get<0>(Free->t))
      To.push_back({Stmt::Deallocate, Loc, {lower(Next), Status}});
  } else if (const auto *Point = as<parser::PointerAssignmentStmt>(Action)) {
    const auto &[Pointer, Given, Value] = Point->t;
    const Expr *Target = lower(Value);
    Stmt New = {
        Stmt::Point,
        Loc,
        {lower(Pointer), Target->Text.starts_with("null(") ? nullptr : Target}};
    if (const auto *Remapped = std::get_if<0>(&Given.u))
      for (const parser::BoundsRemapping &Along : *Remapped)
        append_values(New.Operands, lower(std::get<0>(Along.t)),
                      lower(std::get<1>(Along.t)));
    else
      for (const parser::BoundsSpec &Along : std::get<1>(Given.u))
        append_values(New.Operands, lower(Along.v), nullptr);
    To.push_back(std::move(New));
  } else if (const auto *Nullify = as<parser::NullifyStmt>(Action)) {
    for (const parser::PointerObject &Next : Nullify->v)
      To.push_back({Stmt::Point, Loc, {lower(Next)}});
  } else if (const auto *If = as<parser::IfStmt>(Action)) {
    Stmt New = {Stmt::If, Loc, {lower(std::get<0>(If->t))}};
    add(std::get<1>(If->t).statement, std::get<1>(If->t).source, New.Body);
    To.push_back(std::move(New));
  } else if (const auto *Exit = as<parser::ExitStmt>(Action)) {
    addJump(Exit->v, true, To);
  } else if (const auto *Cycle = as<parser::CycleStmt>(Action)) {
    addJump(Cycle->v, false, To);
  } else if (const auto *Goto = as<parser::GotoStmt>(Action)) {
    To.push_back({.Is = Stmt::Jump, .Label = static_cast<int64_t>(Goto->v)});
  } else if (as<parser::ReturnStmt>(Action)) {
    To.push_back({Stmt::Return, Loc});
  } else if (as<parser::StopStmt>(Action) ||
             as<parser::ComputedGotoStmt>(Action) ||
             as<parser::ArithmeticIfStmt>(Action) ||
             as<parser::AssignedGotoStmt>(Action)) {
    To.push_back({Stmt::Stop});
  } else if (const auto *Print = as<parser::PrintStmt>(Action)) {
    add(std::get<1>(Print->t), Loc, To);
  } else if (const auto *Write = as<parser::WriteStmt>(Action)) {
    add(Write->items, Loc, To);
    add(Write->controls, Loc, To);
  } else if (const auto *Read = as<parser::ReadStmt>(Action);
             Read && !Read->items.empty()) {
    add(Read->items, Loc, To);
    add(Read->controls, Loc, To);
  } else {
    addOpaque(namesIn(Action), To);
  }
}

void TreeBuilder::add(const parser::IfConstruct &If, Block &To) {
  const auto &Head = std::get<0>(If.t);
  addLabel(Head, To);
  named(std::get<0>(Head.statement.t), To, [&] {
    Block *Rest = &To;
    auto AddArm = [&](CharBlock Source, const auto &Test,
                      const parser::Block &Body) {
      Rest->push_back({Stmt::If, locate(Source), {lower(Test)}, lower(Body)});
      Rest = &Rest->back().Else;
    };
    AddArm(Head.source, std::get<1>(Head.statement.t), std::get<1>(If.t));
    for (const auto &Arm : std::get<2>(If.t))
      AddArm(std::get<0>(Arm.t).source,
             std::get<0>(std::get<0>(Arm.t).statement.t), std::get<1>(Arm.t));
    if (const auto &Else = std::get<3>(If.t))
      *Rest = lower(std::get<1>(Else->t));
  });
  addLabel(std::get<4>(If.t), To);
}

void TreeBuilder::add(const parser::CaseConstruct &Select, Block &To) {
  const auto &Head = std::get<0>(Select.t);
  const Expr *Subject = lower(std::get<1>(Head.statement.t));
  auto Matches = [&](const parser::CaseValueRange &Case) {
    const auto *Range = as<parser::CaseValueRange::Range>(Case);
    if (!Range)
      return binary(Operator::Equal, Subject, lower(std::get<0>(Case.u)));
    const auto &[Low, High] = Range->t;
    return combine(Expr::And,
                   Low ? binary(Operator::GreaterOrEqual, Subject, lower(Low))
                       : constant(1),
                   High ? binary(Operator::LessOrEqual, Subject, lower(High))
                        : constant(1));
  };
  addLabel(Head, To);
  named(std::get<0>(Head.statement.t), To, [&] {
    Block *Rest = &To;
    Block Default;
    for (const auto &Arm : std::get<1>(Select.t)) {
      const auto *Cases =
          std::get_if<0>(&std::get<0>(std::get<0>(Arm.t).statement.t).u);
      if (!Cases) {
        Default = lower(std::get<1>(Arm.t));
        continue;
      }
      const Expr *Test = constant(0);
      for (const parser::CaseValueRange &Case : *Cases)
        Test = combine(Expr::Or, Test, Matches(Case));
      Rest->push_back(
          {Stmt::If, locate(Head.source), {Test}, lower(std::get<1>(Arm.t))});
      Rest = &Rest->back().Else;
    }
    append_range(*Rest, Default);
  });
}

void TreeBuilder::add(const parser::DoConstruct &Do, Block &To) {
  const auto &[Head, Body, End] = Do.t;
  const std::optional<parser::Name> &Name = std::get<0>(Head.statement.t);
  const std::optional<parser::LoopControl> &Control = Do.GetLoopControl();
  addLabel(Head, To);
  const Exits Own = {Name ? &*Name : nullptr, LastLabel - 1, LastLabel - 2};
  LastLabel = Own.Next;
  Enclosing.push_back(Own);
  Stmt New = {.Is = Stmt::While,
              .Loc = locate(Head.source),
              .Body = lower(Body),
              .Label = Own.After};
  Enclosing.pop_back();
  addLabel(End, New.Body);
  New.Body.push_back({.Is = Stmt::Target, .Label = Own.Next});
  if (const auto *Counted =
          Control ? as<parser::LoopControl::Bounds>(*Control) : nullptr) {
    New.Is = Stmt::Do;
    New.Operands = {lower(Counted->name), lower(Counted->lower),
                    lower(Counted->upper), lower(Counted->step)};
  } else if (const auto *Concurrent =
                 Control ? as<parser::LoopControl::Concurrent>(*Control)
                         : nullptr) {
    const auto &[Type, Indices, Mask] = std::get<0>(Concurrent->t).t;
    if (Mask)
      New.Body = {{Stmt::If, New.Loc, {lower(Mask)}, std::move(New.Body)}};
    for (const parser::ConcurrentControl &Index : Indices) {
      if (New.Is == Stmt::Do)
        New.Body = {New};
      New.Is = Stmt::Do;
      std::apply(
          [&](const auto &...Parts) { New.Operands = {lower(Parts)...}; },
          Index.t);
    }
    New.ConcurrentIndices = Indices.size();
    New.Clauses = lower(std::get<1>(Concurrent->t));
  } else if (Control) {
    New.Operands = {lower(std::get<parser::ScalarLogicalExpr>(Control->u))};
  }
  To.push_back(std::move(New));
}

void TreeBuilder::add(const parser::AssociateConstruct &Associate, Block &To) {
  const auto &Head = std::get<0>(Associate.t);
  for (const parser::Association &Next : std::get<1>(Head.statement.t))
    if (const Symbol *Named = std::get<0>(Next.t).symbol)
      To.push_back({.Is = Stmt::Associate,
                    .Loc = locate(Head.source),
                    .Operands = {lower(std::get<1>(Next.t))},
                    .Variables = {&variable(*Named)}});
  named(std::get<0>(Head.statement.t), To,
        [&] { append_range(To, lower(std::get<1>(Associate.t))); });
}

void TreeBuilder::add(const parser::BlockConstruct &Inner, Block &To) {
  const auto &[Head, Declarations, Body, End] = Inner.t;
  Stmt New = scope(Context.FindScope(End.source), Declarations.v, End.source);
  named(Head.statement.v, New.Body,
        [&] { append_range(New.Body, lower(Body)); });
  To.push_back(std::move(New));
}

template <typename T> constexpr bool IsFollowed = false;
template <typename T>
constexpr bool IsFollowed<Fortran::common::Indirection<T>> =
    is_one_of<T, parser::IfConstruct, parser::CaseConstruct,
              parser::DoConstruct, parser::AssociateConstruct,
              parser::BlockConstruct, parser::OpenACCConstruct,
              parser::OpenMPConstruct, parser::CUFKernelDoConstruct>::value;

template <typename T> constexpr bool SelectsByType = false;
template <typename T>
constexpr bool SelectsByType<Fortran::common::Indirection<T>> =
    is_one_of<T, parser::SelectTypeConstruct,
              parser::SelectRankConstruct>::value;

void TreeBuilder::add(const parser::ExecutionPartConstruct &Construct,
                      Block &To) {
  const auto *Executable = as<parser::ExecutableConstruct>(Construct);
  if (!Executable)
    return;
  std::visit(
      [&](const auto &Node) {
        using Kind = std::decay_t<decltype(Node)>;
        if constexpr (std::is_same_v<Kind,
                                     parser::Statement<parser::ActionStmt>>) {
          addLabel(Node, To);
          add(Node.statement, Node.source, To);
        } else if constexpr (IsFollowed<Kind>) {
          add(Node.value(), To);
        } else if (!as<parser::CompilerDirective>(*Executable)) {
          addOpaque(namesIn(Construct), To);
          // Which block runs is not followed, and neither is its selector.
          if constexpr (SelectsByType<Kind>) {
            const auto &Head = std::get<0>(Node.value().t);
            named(std::get<0>(Head.statement.t), To, [&] {
              Block *Rest = &To;
              for (const auto &Case : std::get<1>(Node.value().t)) {
                Rest->push_back({Stmt::If,
                                 locate(std::get<0>(Case.t).source),
                                 {nullptr},
                                 lower(std::get<1>(Case.t))});
                Rest = &Rest->back().Else;
              }
            });
            addOpaque(namesIn(Construct), To);
          }
        }
      },
      Executable->u);
}

Block TreeBuilder::lower(const parser::Block &Code) {
  Block Result;
  for (const parser::ExecutionPartConstruct &Next : Code)
    add(Next, Result);
  return Result;
}

} // namespace gputidy::fortran
