#include "Flow/Signatures.h"

using namespace llvm;

namespace gputidy::flow {

static bool agree(const Type &A, const Type &B) {
  return A.isAggregate() == B.isAggregate() &&
         A.isReference() == B.isReference() &&
         (A.Is == Type::Real) == (B.Is == Type::Real) &&
         A.Layout->Size == B.Layout->Size;
}

/// For a call from a language that passes its arguments by reference.
static bool takes(const Variable &Parameter, const Argument &Given) {
  if (Given.IsDescriptor != Parameter.hasDescriptor())
    return false;
  if (Parameter.IsAlias)
    return Given.IsPlace || Given.Presence;
  return Given.IsPlace ? Parameter.Is->isPointer()
                       : Given.Is && !Parameter.Is->isAggregate() &&
                             agree(*Given.Is, *Parameter.Is);
}

bool fits(const Invocation &Call, const Function &Defined) {
  const Function &Declared = *Call.Target;
  if (Call.Arguments.size() != Defined.Parameters.size() ||
      Declared.IsKernel != Defined.IsKernel ||
      Declared.Result->isAggregate() != Defined.Result->isAggregate())
    return false;
  return all_of(enumerate(Defined.Parameters), [&](const auto &Next) {
    const Variable *Parameter = Next.value();
    if (!Parameter)
      return true;
    if (Declared.Borrows)
      return !Call.written(Next.index()) ||
             takes(*Parameter, *Call.written(Next.index()));
    const Type &Given = Call.parameter(Next.index())
                            ? *Call.parameter(Next.index())
                            : Call.type(Next.index());
    return Parameter->IsAlias ? !Parameter->hasDescriptor() &&
                                    (Given.isPointer() || Given.isReference())
                              : agree(Given, *Parameter->Is);
  });
}

} // namespace gputidy::flow
