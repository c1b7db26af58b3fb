#include "Model/TermPrinter.h"
#include "llvm/ADT/STLExtras.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/FormatVariadic.h"

using namespace llvm;

namespace gputidy {

std::string TermPrinter::sum(const Term &Sum) {
  SmallVector<std::string> Parts;
  for (const auto &[Part, Factor] : Sum.Operands)
    Parts.push_back((Factor == 1 ? "" : itostr(Factor) + "*") + (*this)(Part));
  if (Sum.Constant != 0 || Parts.empty())
    Parts.push_back(itostr(Sum.Constant));
  return Parts.size() == 1 ? Parts[0] : "(" + join(Parts, " + ") + ")";
}

std::string TermPrinter::joined(const Term &T, StringRef Between) {
  SmallVector<std::string> Parts;
  for (const Operand &Part : T.Operands)
    Parts.push_back((*this)(Part.Value));
  return "(" + join(Parts, Between) + ")";
}

std::string TermPrinter::operator()(const Term *T) {
  if (!T)
    return "?";
  switch (T->Kind) {
  case TermKind::Sum:
    return sum(*T);
  case TermKind::Product:
    return joined(*T, " * ");
  case TermKind::Symbol:
    return T->Name.str() + "$" +
           utostr(Symbols.try_emplace(T, Symbols.size() + 1).first->second);
  case TermKind::Real:
    return formatv("{0:e}", T->real().value_or(0));
  case TermKind::Undefined:
    return "undefined";
  case TermKind::Opaque: {
    // A value that is read from memory is as unknown as a symbol.
    if (T->isLoad())
      return T->Name.str() + "$" +
             utostr(Symbols.try_emplace(T, Symbols.size() + 1).first->second);
    if (!is_contained(Functions, T->Constant))
      Functions.push_back(T->Constant);
    const size_t Number = find(Functions, T->Constant) - Functions.begin();
    return "f" + utostr(Number + 1) + joined(*T, ", ");
  }
  case TermKind::Quotient:
    return joined(*T, " / ");
  case TermKind::Remainder:
    return joined(*T, " % ");
  case TermKind::IsZero:
    return "(" + (*this)(T->operand(0)) + " == 0)";
  case TermKind::IsNegative:
    return "(" + (*this)(T->operand(0)) + " < 0)";
  case TermKind::And:
    return joined(*T, " && ");
  case TermKind::Not:
    return "!" + (*this)(T->operand(0));
  case TermKind::Choice:
    return "select" + joined(*T, ", ");
  }
  llvm_unreachable("a term of no kind");
}

} // namespace gputidy
