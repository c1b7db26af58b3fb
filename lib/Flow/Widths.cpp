#include "Flow/Widths.h"

using namespace llvm;

namespace gputidy::flow {

static bool has32Bits(const Type &T) {
  return T.Is == Type::Integer && T.Width == 32;
}

bool hasProduct(const Term *T) {
  return any_of(T->summands(), [](const Operand &Part) {
    return Part.Value->Kind == TermKind::Product;
  });
}

static int64_t limitOf(const Type &T) {
  return T.IsUnsigned ? static_cast<int64_t>(maxUIntN(T.Width))
                      : maxIntN(T.Width);
}

/// A number that only the guards may bound is suspect only beside a block that
/// is large enough to need it.
static bool mayPass(const Machine &M, const Type &T,
                    function_ref<Interval(const Facts &)> Range) {
  const Interval Bounds = Range(Facts(M.Terms));
  if (Bounds.High <= limitOf(T) || Bounds.isPoint() || !M.Device)
    return Bounds.High > limitOf(T) && Bounds.isPoint();
  return (Bounds.High != Interval::Max || M.HasLargeBlock) &&
         Range(M.known()).High > limitOf(T);
}

static void mark(Machine &M, Value &V, Wraparound::Step By, const Term *Exact,
                 const Type &T, Location Loc) {
  // A later step has the earlier ones in its term, unless they have wrapped.
  if (!V.Wraps || !V.Wraps->HasWrapped)
    V.Wraps = M.Out.keep(
        Wraparound{By, M.site(Loc), Exact, limitOf(T), V.T != Exact});
}

void noteWidth(Machine &M, Value &V, const Term *Exact, const Type &T,
               Location Loc) {
  if (has32Bits(T) &&
      mayPass(M, T, [&](const Facts &Known) { return Known.range(Exact); }))
    mark(M, V, Wraparound::Arithmetic, Exact, T, Loc);
}

void noteWidth(Machine &M, Value &V, Operator Op, const Term *A, const Term *B,
               const Type &T, Location Loc) {
  if (!has32Bits(T))
    return;
  if (Op == Operator::ShiftLeft && B->isConstant() && B->Constant >= 0 &&
      B->Constant < 32) {
    Op = Operator::Multiply;
    B = M.Terms.constant(int64_t{1} << B->Constant);
  }
  // To add a large unsigned constant is a way to subtract.
  const bool Subtracts =
      T.IsUnsigned && std::max(A->Bounds.Low, B->Bounds.Low) > maxIntN(32);
  if (Op == Operator::Multiply && mayPass(M, T, [&](const Facts &Known) {
        return Known.range(A) * Known.range(B);
      }))
    mark(M, V, Wraparound::Arithmetic, M.Terms.multiply(A, B), T, Loc);
  else if (Op == Operator::Add && !Subtracts &&
           mayPass(M, T, [&](const Facts &Known) {
             return Known.range(A) + Known.range(B);
           }))
    mark(M, V, Wraparound::Arithmetic, M.Terms.add(A, B), T, Loc);
}

void noteWidth(Machine &M, Value &V, const Term *Old, const Type &From,
               const Type &To, Location Loc) {
  if (From.Is != Type::Integer || To.Is != Type::Integer || To.Width < 32) {
    V.Wraps = nullptr;
    return;
  }
  const Type &Narrow = has32Bits(To) ? To : From;
  if (!has32Bits(Narrow) || Old->Bounds.High <= limitOf(Narrow))
    return;
  if (From.Width > To.Width)
    mark(M, V, Wraparound::Narrowing, Old, To, Loc);
  else if (From.Width == To.Width && From.IsUnsigned && !Old->isConstant())
    noteWidth(M, V, Old, To, Loc);
  else if (From.Width < To.Width && !V.Wraps && M.Device && hasProduct(Old))
    mark(M, V, Wraparound::Widening, Old, From, Loc);
}

} // namespace gputidy::flow
