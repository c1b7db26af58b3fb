#include "Model/Solver.h"
#include "Model/Facts.h"
#include "Model/Limits.h"
#include "llvm/ADT/MapVector.h"
#include "llvm/ADT/SmallVectorExtras.h"
#include <z3.h>

using namespace llvm;

namespace gputidy {

struct Solver::Context {
  Context() {
    Z3_config Defaults = Z3_mk_config();
    Handle = Z3_mk_context(Defaults);
    Z3_del_config(Defaults);
    Z3_set_error_handler(Handle, nullptr);
  }
  Context(const Context &) = delete;
  ~Context() { Z3_del_context(Handle); }

  Z3_context Handle;
};

namespace {

/// One question in Z3's words. What is not linear becomes an unknown of its
/// own, so a "no" is sure, and a "yes" has to be checked.
class Translation {
public:
  explicit Translation(Z3_context C);
  Translation(const Translation &) = delete;
  ~Translation() { Z3_solver_dec_ref(C, Goal); }

  Answer ask(ArrayRef<const Term *> Conditions);

private:
  Z3_ast number(int64_t Value) { return Z3_mk_int64(C, Value, Integers); }
  Z3_ast add(ArrayRef<Z3_ast> Parts) {
    return Z3_mk_add(C, Parts.size(), Parts.data());
  }
  Z3_ast times(Z3_ast A, int64_t Factor) {
    return Z3_mk_mul(C, 2, std::array{number(Factor), A}.data());
  }
  Z3_ast truncatedQuotient(Z3_ast A, int64_t Divisor);
  Z3_ast masked(Z3_ast A, uint64_t Mask);
  Z3_ast bitwise(const Term &T);
  Z3_ast unknown(const Term *T);
  Z3_ast translate(const Term *T);
  Z3_ast integer(const Term *T);
  Z3_ast truth(const Term *T);

  Z3_context C;
  Z3_solver Goal;
  Z3_sort Integers;
  DenseMap<const Term *, Z3_ast> Known;
  MapVector<const Term *, Z3_ast> Unknowns;
};

} // namespace

Translation::Translation(Z3_context C) : C(C), Goal(Z3_mk_simple_solver(C)) {
  Z3_solver_inc_ref(C, Goal);
  Integers = Z3_mk_int_sort(C);
  Z3_params Limits = Z3_mk_params(C);
  Z3_params_inc_ref(C, Limits);
  Z3_params_set_uint(C, Limits, Z3_mk_string_symbol(C, "rlimit"),
                     MaxSolverEffort);
  // Z3 would take the signal from the program that it runs in.
  Z3_params_set_bool(C, Limits, Z3_mk_string_symbol(C, "ctrl_c"), false);
  Z3_solver_set_params(C, Goal, Limits);
  Z3_params_dec_ref(C, Limits);
}

Z3_ast Translation::truncatedQuotient(Z3_ast A, int64_t Divisor) {
  return Z3_mk_ite(C, Z3_mk_ge(C, A, number(0)),
                   Z3_mk_div(C, A, number(Divisor)),
                   times(Z3_mk_div(C, times(A, -1), number(Divisor)), -1));
}

/// Each run of ones in the mask is a difference of two remainders.
Z3_ast Translation::masked(Z3_ast A, uint64_t Mask) {
  SmallVector<Z3_ast> Parts = {number(0)};
  while (Mask != 0) {
    const unsigned Low = countr_zero(Mask);
    const unsigned End = Low + countr_one(Mask >> Low);
    Parts.push_back(End == 64 ? A : Z3_mk_mod(C, A, number(int64_t{1} << End)));
    Parts.push_back(times(Z3_mk_mod(C, A, number(int64_t{1} << Low)), -1));
    Mask &= ~maskTrailingOnes<uint64_t>(End);
  }
  return add(Parts);
}

/// Null unless it is a shift, or one operand is a constant.
Z3_ast Translation::bitwise(const Term &T) {
  const auto Op = static_cast<Operator>(T.Constant);
  const Term *A = T.operand(0);
  const Term *B = T.operand(1);
  if (Op == Operator::ShiftLeft || Op == Operator::ShiftRight) {
    Z3_ast Result = unknown(&T);
    for (int64_t Count = std::max<int64_t>(B->Bounds.Low, 0);
         Count <= std::min<int64_t>(B->Bounds.High, 31); ++Count)
      Result =
          Z3_mk_ite(C, Z3_mk_eq(C, integer(B), number(Count)),
                    Op == Operator::ShiftLeft
                        ? times(integer(A), int64_t{1} << Count)
                        : Z3_mk_div(C, integer(A), number(int64_t{1} << Count)),
                    Result);
    return Result;
  }
  if (A->isConstant())
    std::swap(A, B);
  if (!B->isConstant() || AbsoluteValue(B->Constant) >= uint64_t{1} << 61)
    return nullptr;
  Z3_ast Common = masked(integer(A), B->Constant);
  return Op == Operator::BitAnd
             ? Common
             : add({integer(A), integer(B),
                    times(Common, Op == Operator::BitOr ? -1 : -2)});
}

Z3_ast Translation::unknown(const Term *T) {
  Z3_ast New = Z3_mk_const(
      C, Z3_mk_int_symbol(C, static_cast<int>(Unknowns.size())), Integers);
  Unknowns[T] = New;
  if (T->Bounds.Low != Interval::Min)
    Z3_solver_assert(C, Goal, Z3_mk_ge(C, New, number(T->Bounds.Low)));
  if (T->Bounds.High != Interval::Max)
    Z3_solver_assert(C, Goal, Z3_mk_le(C, New, number(T->Bounds.High)));
  return New;
}

/// Null if it is not linear.
Z3_ast Translation::translate(const Term *T) {
  switch (T->Kind) {
  case TermKind::Sum: {
    SmallVector<Z3_ast> Parts = {number(T->Constant)};
    for (const Operand &Part : T->Operands)
      Parts.push_back(times(integer(Part.Value), Part.Factor));
    return add(Parts);
  }
  case TermKind::Quotient:
  case TermKind::Remainder: {
    const int64_t Divisor = T->operand(1)->constant().value_or(0);
    if (Divisor <= 0)
      return nullptr;
    Z3_ast A = integer(T->operand(0));
    Z3_ast Quotient = T->operand(0)->Bounds.Low >= 0
                          ? Z3_mk_div(C, A, number(Divisor))
                          : truncatedQuotient(A, Divisor);
    return T->Kind == TermKind::Quotient ? Quotient
                                         : add({A, times(Quotient, -Divisor)});
  }
  case TermKind::IsZero:
  case TermKind::IsNegative:
  case TermKind::And:
  case TermKind::Not:
    return Z3_mk_ite(C, truth(T), number(1), number(0));
  case TermKind::Choice:
    return Z3_mk_ite(C, truth(T->operand(0)), integer(T->operand(1)),
                     integer(T->operand(2)));
  case TermKind::Opaque:
    return T->isBitwise() ? bitwise(*T) : nullptr;
  case TermKind::Product:
  case TermKind::Symbol:
  case TermKind::Real:
  case TermKind::Undefined:
    return nullptr;
  }
  llvm_unreachable("a kind of term is missing");
}

Z3_ast Translation::integer(const Term *T) {
  if (Z3_ast Found = Known.lookup(T))
    return Found;
  Z3_ast New = translate(T);
  New = New ? New : unknown(T);
  return Known[T] = New;
}

Z3_ast Translation::truth(const Term *T) {
  if (T->Kind == TermKind::Not)
    return Z3_mk_not(C, truth(T->operand(0)));
  if (T->Kind == TermKind::IsZero || T->Kind == TermKind::IsNegative)
    return (T->Kind == TermKind::IsZero ? Z3_mk_eq : Z3_mk_lt)(
        C, integer(T->operand(0)), number(0));
  if (T->Kind != TermKind::And)
    return Z3_mk_not(C, Z3_mk_eq(C, integer(T), number(0)));
  const auto Parts = map_to_vector(
      T->Operands, [&](const Operand &Part) { return truth(Part.Value); });
  return Z3_mk_and(C, Parts.size(), Parts.data());
}

Answer Translation::ask(ArrayRef<const Term *> Conditions) {
  for (const Term *Condition : Conditions)
    Z3_solver_assert(C, Goal, truth(Condition));
  if (const Z3_lbool Result = Z3_solver_check(C, Goal); Result != Z3_L_TRUE)
    return {Result == Z3_L_FALSE ? Answer::No : Answer::Unknown};
  Answer Found = {Answer::Yes};
  Z3_model Model = Z3_solver_get_model(C, Goal);
  Z3_model_inc_ref(C, Model);
  for (auto [T, Value] : Unknowns)
    if (int64_t Number = 0; !T->isBitwise() &&
                            Z3_model_eval(C, Model, Value, true, &Value) &&
                            Z3_get_numeral_int64(C, Value, &Number))
      Found.Witness[T] = Number;
  Z3_model_dec_ref(C, Model);
  return Found;
}

Solver::Solver(TermPool &Terms, const function_ref<bool()> &ShouldStop)
    : Terms(Terms), ShouldStop(ShouldStop) {}

Solver::~Solver() = default;

/// Computes the conditions with the real operators. An unknown that has no
/// value gets the one nearest to zero.
static bool holdFor(ArrayRef<const Term *> Conditions, Valuation &Values) {
  auto Leaf = [&](const Term *T) -> std::optional<int64_t> {
    if (T->isBitwise())
      return std::nullopt;
    return Values
        .try_emplace(T, std::clamp<int64_t>(0, T->Bounds.Low, T->Bounds.High))
        .first->second;
  };
  return all_of(Conditions, [&](const Term *Condition) {
    return evaluate(Condition, Leaf).value_or(0) != 0;
  });
}

Answer Solver::solve(ArrayRef<const Term *> Conditions, Location Payer) {
  std::optional<Facts> Known = Facts(Terms);
  for (const Term *Condition : Conditions)
    if (Known = Known->with(Condition); !Known)
      return {Answer::No};
  if (Valuation First; holdFor(Conditions, First))
    return {Answer::Yes, First};
  if (++Asked[Payer] > MaxQuestions || (ShouldStop && ShouldStop()))
    return {};
  if (!Z3)
    Z3 = std::make_unique<Context>();
  Answer Found = Translation(Z3->Handle).ask(Conditions);
  return Found.Is != Answer::Yes || holdFor(Conditions, Found.Witness)
             ? Found
             : Answer();
}

} // namespace gputidy
