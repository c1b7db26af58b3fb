#include "Flang/Repairs.h"
#include "Flang/TreeBuilder.h"
#include "flang/Parser/parse-tree-visitor.h"

using namespace llvm;

namespace gputidy::fortran {

using parser::AccClause;
using parser::DoConstruct;
using Position = parser::Block::iterator;

/// The T that a part of a block is; else null.
template <typename T> static T *get(parser::ExecutionPartConstruct &Part) {
  const auto *Executable = as<parser::ExecutableConstruct>(Part);
  if (!Executable)
    return nullptr;
  if constexpr (is_one_of<T, parser::OpenACCLoopConstruct,
                          parser::OpenACCCombinedConstruct,
                          parser::OpenACCCacheConstruct>::value) {
    const auto *Construct = as<parser::OpenACCConstruct>(*Executable);
    return Construct ? const_cast<T *>(as<T>(*Construct)) : nullptr;
  } else {
    return const_cast<T *>(as<T>(*Executable));
  }
}

/// Takes out the hints that stand between a directive and its loop.
static Position dropHints(parser::Block &Code, Position At) {
  while (At != Code.end() && (get<parser::CompilerDirective>(*At) ||
                              get<parser::OpenACCCacheConstruct>(*At)))
    At = Code.erase(At);
  return At;
}

/// Whether flang finds that many tightly nested loops, as far as can be told
/// before it has matched the labels of old loops.
static bool isNestOf(DoConstruct &Outer, size_t Loops) {
  if (!Outer.IsDoNormal())
    return false;
  if (Loops <= 1)
    return true;
  auto &Body = std::get<parser::Block>(Outer.t);
  const auto First = dropHints(Body, Body.begin());
  if (First == Body.end())
    return false;
  auto *Inner = get<DoConstruct>(*First);
  return Inner ? isNestOf(*Inner, Loops - 1)
               : get<parser::LabelDoStmt>(*First) != nullptr;
}

/// How many tightly nested loops a clause needs; 0 if it is about no nest.
static size_t loopsFor(const AccClause &Clause) {
  if (const auto *Tile = as<AccClause::Tile>(Clause))
    return Tile->v.v.size();
  const auto *Collapse = as<AccClause::Collapse>(Clause);
  if (!Collapse)
    return 0;
  const auto &[IsForced, Count] = Collapse->v.t;
  size_t Loops = 0;
  return IsForced || textOf(Count.thing.thing.thing.value().source)
                         .trim()
                         .getAsInteger(10, Loops)
             ? 1
             : Loops;
}

template <typename Construct>
static std::list<AccClause> &clausesOf(Construct &Loop) {
  return std::get<parser::AccClauseList>(std::get<0>(Loop.t).t).v;
}

/// Gives a directive its loop. False if it has none that flang would take.
template <typename Construct>
static bool attachLoop(Construct &Loop, parser::Block &Code, Position Next) {
  std::optional<DoConstruct> &Do = std::get<1>(Loop.t);
  while (!Do) {
    Next = dropHints(Code, Next);
    if (Next == Code.end())
      return false;
    if (auto *Own = get<DoConstruct>(*Next)) {
      Do = std::move(*Own);
    } else if (auto *Second = get<parser::OpenACCLoopConstruct>(*Next)) {
      clausesOf(Loop).splice(clausesOf(Loop).end(), clausesOf(*Second));
      Do = std::move(std::get<1>(Second->t));
    } else {
      return get<parser::LabelDoStmt>(*Next);
    }
    Next = Code.erase(Next);
  }
  // Without the clause, the directive is still about the outer loop.
  clausesOf(Loop).remove_if([&](const AccClause &Clause) {
    const size_t Loops = loopsFor(Clause);
    return Loops > 0 && !isNestOf(*Do, Loops);
  });
  return Do->GetLoopControl().has_value();
}

static void repairLoops(parser::Block &Code) {
  for (auto At = Code.begin(); At != Code.end();) {
    if (auto *Kernel = get<parser::CUFKernelDoConstruct>(*At);
        Kernel && !std::get<1>(Kernel->t))
      dropHints(Code, std::next(At));
    if (auto *Combined = get<parser::OpenACCCombinedConstruct>(*At))
      attachLoop(*Combined, Code, std::next(At));
    auto *Loop = get<parser::OpenACCLoopConstruct>(*At);
    if (!Loop || attachLoop(*Loop, Code, std::next(At))) {
      ++At;
      continue;
    }
    // Before an array assignment or an endless loop, `loop` has no effect.
    if (std::optional<DoConstruct> &Do = std::get<1>(Loop->t))
      Code.emplace(std::next(At),
                   parser::ExecutableConstruct(
                       Fortran::common::Indirection(std::move(*Do))));
    At = Code.erase(At);
  }
}

namespace {

// NOLINTBEGIN(readability-identifier-naming): flang calls these by name.
struct Repairer {
  template <typename T> bool Pre(T & /*Node*/) { return true; }
  template <typename T> void Post(T & /*Node*/) {}
  bool Pre(parser::Block &Code) {
    repairLoops(Code);
    return true;
  }
  void Post(parser::UseStmt &Use) { Uses.push_back(&Use); }
  bool Pre(parser::ActionStmt & /*Node*/) { return false; }

  std::vector<parser::UseStmt *> Uses;
};
// NOLINTEND(readability-identifier-naming)

} // namespace

/// The names on the left of `=>`.
static SmallVector<const parser::Name *> newNames(const parser::UseStmt &Use) {
  SmallVector<const parser::Name *> Found;
  auto Add = [&](const parser::Rename *Rename) {
    if (const auto *Names =
            Rename ? as<parser::Rename::Names>(*Rename) : nullptr)
      Found.push_back(&std::get<0>(Names->t));
  };
  if (const auto *Renames = as<std::list<parser::Rename>>(Use))
    for (const parser::Rename &Next : *Renames)
      Add(&Next);
  else
    for (const parser::Only &Next : std::get<1>(Use.u))
      Add(as<parser::Rename>(Next));
  return Found;
}

/// Renames one of the module's names to a name that no code uses.
static void hide(parser::UseStmt &Use, CharBlock Name) {
  const auto &Unused = *new std::string(
      "gpu_tidy_" + Use.moduleName.ToString() + "_" + Name.ToString());
  parser::Rename Away(
      parser::Rename::Names(parser::Name{Unused}, parser::Name{Name}));
  std::visit([&](auto &List) { List.emplace_back(std::move(Away)); }, Use.u);
}

void Repairs::apply(parser::Program &Tree) {
  Repairer Walker;
  parser::Walk(Tree, Walker);
  Uses = std::move(Walker.Uses);
  for (parser::UseStmt *Use : Uses)
    for (const parser::Name *Name : newNames(*Use))
      if (Shadowing.contains(Name->source.begin()))
        hide(*Use, Name->source);
}

/// After `use m, a => b`, nvfortran takes `a` for m's `b` even if m has an `a`.
bool Repairs::needsAnotherRun() {
  const size_t Known = Shadowing.size();
  for (const parser::UseStmt *Use : Uses) {
    const Symbol *Module = Use->moduleName.symbol;
    if (!Module || !Module->scope())
      continue;
    for (const parser::Name *Name : newNames(*Use))
      if (const auto Own = Module->scope()->find(Name->source);
          Name->symbol && Name->symbol->has<semantics::UseErrorDetails>() &&
          Own != Module->scope()->end() &&
          !Own->second->attrs().test(semantics::Attr::PRIVATE))
        Shadowing.insert(Name->source.begin());
  }
  return Shadowing.size() > Known;
}

} // namespace gputidy::fortran
