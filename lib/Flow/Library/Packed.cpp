// Calls whose arguments come packed in structs.

#include "Api/Packed.h"
#include "Flow/Library/ApiCall.h"
#include "llvm/ADT/StringExtras.h"

using namespace llvm;

namespace gputidy::flow {

/// The address and the type of a member of the struct that an argument is, or
/// points to.
static std::pair<Value, const DataType *>
memberOf(const Invocation &Call, unsigned Position, StringRef Path) {
  Value Address = Call.Arguments[Position];
  const DataType *In = Call.parameter(Position)->Layout;
  if (In->isPointer())
    In = In->Inner;
  for (const StringRef Name : split(Path, '.')) {
    const auto Found = find_if(
        In->Fields, [&](const Field &Next) { return Next.Name == Name; });
    if (Found == In->Fields.end())
      return {Call.Mem.unknownAddress(), &Call.Mem.CountLayout};
    Address = Call.Mem.offset(Address, static_cast<int64_t>(Found->Offset));
    In = Found->Type;
  }
  return {Address, In};
}

Value readMember(const Invocation &Call, unsigned Position, StringRef Path) {
  const auto [Address, Is] = memberOf(Call, Position, Path);
  return Call.Mem.read(Address, *Is);
}

static Value unpack(const Invocation &Call, const api::PackedArgument &Wanted) {
  auto Read = [&](StringRef Path) {
    return readMember(Call, Wanted.Position, Path);
  };
  if (Wanted.Member.empty())
    return Call.Arguments[Wanted.Position];
  if (Wanted.IsWritten)
    return memberOf(Call, Wanted.Position, Wanted.Member).first;
  if (any_of(Wanted.IfNull, [&](StringRef Path) {
        return !Path.empty() && !Read(Path).T->is(0);
      }))
    return Call.Mem.unknown(*Call.Mem.U.Source.Size);
  const Value First = Read(Wanted.Member);
  return Wanted.Times.empty()
             ? First
             : Value{Call.Terms.multiply(First.T, Read(Wanted.Times).T)};
}

Invocation unpack(const Invocation &Call) {
  const api::Function &Row = *Call.Target->Row;
  const ArrayRef<api::PackedArgument> All = api::packedArguments(Row.Does);
  Invocation Plain = Call;
  Plain.Written = {};
  Plain.Arguments.clear();
  if (const unsigned Last = All.back().Position;
      Last >= Call.Arguments.size() || !Call.parameter(Last))
    return Plain;
  if (const Type *Filled =
          All[0].IsWritten ? Call.parameter(0)->Inner : nullptr)
    Call.Mem.forget(Call.Arguments[0], Call.Mem.sizeOf(*Filled));
  for (const api::PackedArgument &Next : All)
    Plain.Arguments.push_back(unpack(Call, Next));
  if (Row.is(api::Async))
    Plain.Arguments.push_back(Call.Arguments.back());
  return Plain;
}

} // namespace gputidy::flow
