#include "Model/Causes.h"
#include "llvm/ADT/STLExtras.h"

using namespace llvm;

namespace gputidy {

template <typename List, typename Visitor>
static void visitSymbols(List &All, const Term *T, const Visitor &Visit) {
  if (All.empty() || T->Newest < All.front().First)
    return;
  for (const Operand &Part : T->Operands)
    visitSymbols(All, Part.Value, Visit);
  if (T->Kind != TermKind::Symbol)
    return;
  const auto Found = partition_point(
      All, [&](const Unknowns &Made) { return Made.End <= T->Id; });
  if (Found != All.end() && Found->First <= T->Id)
    Visit(*Found);
}

void Causes::forEachIn(const Term *T, function_ref<void(Unknowns &)> Visit) {
  visitSymbols(All, T, Visit);
}

const Cause *Causes::behind(const Term *T) const {
  const Cause *Found = nullptr;
  if (T)
    visitSymbols(All, T, [&](const Unknowns &Made) {
      Found = Found ? Found : Made.From;
    });
  return Found;
}

bool Causes::isUnfollowed(const Term *T) const {
  bool Found = T->Kind == TermKind::Opaque;
  if (T->Kind == TermKind::Symbol)
    visitSymbols(All, T, [&](const Unknowns &) { Found = true; });
  return Found || any_of(T->Operands, [&](const Operand &Part) {
           return isUnfollowed(Part.Value);
         });
}

} // namespace gputidy
