// CUDA's 3D calls, whose arguments come packed in structs.

#include "Flow/ApiCalls.h"

using namespace clang;

namespace gputidy {
namespace {

/// A struct in the program's memory.
struct Record {
  Interpreter &I;
  Value Address;
  const DataType *Type;

  Record operator[](llvm::StringRef Name) const {
    for (const Field &Member : Type->Fields)
      if (Member.Name == Name)
        return {I, I.offset(Address, static_cast<int64_t>(Member.Offset)),
                Member.Type};
    return {I, I.unknownAddress(), &I.Layouts.count()};
  }
  Value value() const { return I.read(Address, *Type, nullptr); }
  Value rows() const {
    return {I.Terms.multiply((*this)["height"].value().T,
                             (*this)["depth"].value().T)};
  }
};

} // namespace

Invocation unpack(Interpreter &I, const api::Function &Row,
                  const Invocation &Call) {
  Invocation Plain = Call;
  Plain.Written = {};
  Plain.Arguments.clear();
  const size_t Needed = Row.Does == api::Effect::Copy   ? 1
                        : Row.Does == api::Effect::Fill ? 3
                                                        : 2;
  if (Call.Arguments.size() < Needed || Call.Target->getNumParams() < Needed)
    return Plain;
  auto Argument = [&](unsigned Index) {
    const DataType &Type =
        I.Layouts[Call.Target->getParamDecl(Index)->getType()];
    return Record{I, Call.Arguments[Index],
                  Type.isPointer() ? Type.Inner : &Type};
  };

  const Record First = Argument(0);
  if (Row.Does == api::Effect::Allocate) {
    I.forget(First.Address, I.Terms.constant(First.Type->Size));
    Plain.Arguments = {First["ptr"].Address, First["pitch"].Address,
                       Argument(1)["width"].value(), Argument(1).rows()};
  } else if (Row.Does == api::Effect::Fill) {
    Plain.Arguments = {First["ptr"].value(), First["pitch"].value(),
                       Call.Arguments[1], Argument(2)["width"].value(),
                       Argument(2).rows()};
  } else {
    // With a CUDA array at either end, the width counts elements.
    const bool InBytes = First["srcArray"].value().T->is(0) &&
                         First["dstArray"].value().T->is(0);
    Plain.Arguments = {First["dstPtr"]["ptr"].value(),
                       First["dstPtr"]["pitch"].value(),
                       First["srcPtr"]["ptr"].value(),
                       First["srcPtr"]["pitch"].value(),
                       InBytes ? First["extent"]["width"].value()
                               : I.unknown(I.Context.getSizeType()),
                       First["extent"].rows(),
                       First["kind"].value()};
  }
  if (Row.is(api::Async))
    Plain.Arguments.push_back(Call.Arguments.back());
  return Plain;
}

} // namespace gputidy
