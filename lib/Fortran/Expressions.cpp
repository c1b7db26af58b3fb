#include "Fortran/Runner.h"
#include "Machine/Arithmetic.h"
#include "llvm/Support/SaveAndRestore.h"
#include "llvm/Support/xxhash.h"

using namespace llvm;
using namespace clang;

namespace gputidy::fortran {

std::optional<Value> Runner::evaluate(const Expr *E) {
  return E ? std::optional(evaluate(*E)) : std::nullopt;
}

const Term *Runner::condition(const Expr *E) {
  return branchOn(Terms.isTrue(E ? evaluate(*E).T : unknown().T));
}

Value Runner::convert(Value V, const DataType &From, const DataType &To) {
  if (From.Kind == DataType::Integer && To.Kind == DataType::Real)
    V.T = toReal(Terms, V.T);
  else if (From.Kind == DataType::Real && To.Kind == DataType::Integer)
    V.T = toInteger(Terms, V.T);
  return V;
}

static Value combine(Runner &R, const Expr &E) {
  Value A = R.evaluate(*E[0]);
  // A compiler may skip the second operand, and programs count on that.
  if (E.Operator == BO_LAnd || E.Operator == BO_LOr) {
    const Term *First = R.Terms.isTrue(A.T);
    const bool IsAnd = E.Operator == BO_LAnd;
    const Term *Second = R.Terms.boolean(IsAnd);
    R.M.branch(
        IsAnd ? First : R.Terms.negate(First),
        [&] { Second = R.Terms.isTrue(R.evaluate(*E[1]).T); }, [] {});
    return {IsAnd ? R.Terms.both(First, Second)
                  : R.Terms.either(First, Second)};
  }
  const DataType &Common =
      E[0]->Type->Kind == DataType::Integer ? *E[1]->Type : *E[0]->Type;
  A = R.convert(A, *E[0]->Type, Common);
  Value Result = calculate(R.M.Out, E.Operator, A,
                           R.convert(R.evaluate(*E[1]), *E[1]->Type, Common),
                           Common.Kind == DataType::Integer);
  Result.HasUnit |=
      E.Operator == BO_Mul && any_of(E.Operands, [](const Expr *Factor) {
        return Factor->Is == Expr::Integer &&
               is_contained({2, 4, 8, 16}, Factor->Number);
      });
  return Result;
}

Value Runner::evaluate(const Expr &E) {
  const SaveAndRestore Deeper(Nesting, Nesting + 1);
  if (!step())
    return unknown(E.Type);
  switch (E.Is) {
  case Expr::Integer:
    return {Terms.constant(E.Number)};
  case Expr::Real:
    return {Terms.real(E.RealNumber)};
  case Expr::Component:
    if (const Value Index = readGridVariable(*this, E); Index.T)
      return Index;
    [[fallthrough]];
  case Expr::Name:
  case Expr::Element:
    return U.Unchanged.contains(E.Named) ? evaluate(*E.Named->Initial)
                                         : read(locate(E), &E);
  case Expr::Binary:
    return combine(*this, E);
  case Expr::Call:
    return call(E);
  default:
    break;
  }
  // The same text on the same operands has the same value.
  SmallVector<const Term *> Parts(
      Counters.begin(), Counters.begin() + (E.Rank > 0 ? Counters.size() : 0));
  uint64_t Reads = 0;
  for (const Expr *Operand : E.Operands)
    if (const std::optional<Value> V = evaluate(Operand)) {
      Parts.push_back(V->T);
      Reads |= V->Reads;
    }
  return {Terms.opaque(static_cast<int64_t>(xxh3_64bits(E.Text)), Parts),
          nullptr, nullptr, Reads};
}

} // namespace gputidy::fortran
