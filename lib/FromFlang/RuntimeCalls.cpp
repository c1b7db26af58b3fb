// Calls of the CUDA and OpenACC runtimes: through their modules, which count
// elements and take arrays, or through `bind(c)` interfaces, which are as in C.

#include "FromFlang/Symbols.h"

using namespace llvm;

namespace gputidy::fortran {

using api::Effect;
using api::Role;
using Form = ir::Expr;

namespace {

/// Turns a call into the one that C would make.
class RuntimeCall {
public:
  RuntimeCall(Symbols &S, const Expr &Call);

  /// Whether it has what its effect needs, and nothing that is not followed.
  bool isFollowed() const;
  ir::Expr &lower(bool IsDiscarded);

private:
  const Expr *written(Role Wanted) const;
  bool isByValue(Role Is, size_t Index) const;
  ir::Argument lowerArgument(Role Is, size_t Index);
  const ir::Expr &inBytes(const ir::Expr &Count, const ir::Expr *Array);
  void addSizes(ir::CallSite &Site);
  const ir::Function &callee();
  ir::Expr &allocateArray();

  Symbols &S;
  const Expr &Call;
  const api::Function &Row = *Call.Target->Row;
  const bool IsFromModule = Call.Target->From == Procedure::Library;
  /// Of the call's own arguments.
  SmallVector<Role> Roles = to_vector(Row.Roles);
};

} // namespace

RuntimeCall::RuntimeCall(Symbols &S, const Expr &Call) : S(S), Call(Call) {
  // The modules let a call leave out the kind of a copy, and an array's size.
  const size_t Last = Call.Operands.size() - 1;
  if (!IsFromModule || Last >= Roles.size() || !Call[Last])
    return;
  const bool IsStream =
      Call[Last]->Type->Size == 8 || Call[Last]->Is == Expr::Integer;
  if (Roles[Last] == Role::Kind && Row.is(api::Async) && IsStream &&
      Call[Last]->Number == 0)
    Roles[Last] = Role::Stream;
  else if (Roles[Last] == Role::Bytes && Row.position(Role::Queue))
    Roles[Last] = Role::Queue;
}

const Expr *RuntimeCall::written(Role Wanted) const {
  for (const auto [Index, Is] : enumerate(Roles))
    if (Is == Wanted && Call[Index])
      return Call[Index];
  return nullptr;
}

bool RuntimeCall::isFollowed() const {
  return !Row.is(api::Packed) && !Row.is(api::Libc) &&
         !is_contained({Effect::Alias, Effect::DeviceAddress, Effect::Launch,
                        Effect::HostFunction, Effect::CopyBatch,
                        Effect::ChangeGraph, Effect::Load, Effect::Store},
                       Row.Does) &&
         all_of(Row.Roles, [&](Role Needed) {
           if (is_contained({Role::Other, Role::Stream, Role::Kind,
                             Role::EventFlags, Role::Mask, Role::Width},
                            Needed) ||
               (Needed == Role::Bytes && Row.Does >= Effect::Map))
             return true;
           return written(Needed) &&
                  !is_contained(
                      {Role::ToSymbol, Role::FromSymbol, Role::PitchOut},
                      Needed);
         });
}

static bool isData(Role Is) {
  return is_contained({Role::To, Role::From, Role::Pointer}, Is);
}

bool RuntimeCall::isByValue(Role Is, size_t Index) const {
  const ArrayRef<const Variable *> Dummies = Call.Target->Dummies;
  if (!IsFromModule)
    return Index < Dummies.size() && Dummies[Index] && Dummies[Index]->IsValue;
  return Is != Role::Out && (!isData(Is) || (Call[Index]->Type->isPointer() &&
                                             Call[Index]->Rank == 0));
}

ir::Argument RuntimeCall::lowerArgument(Role Is, size_t Index) {
  const Expr &Actual = *Call[Index];
  ir::Spelling &Written = spellingOf(S, Actual);
  ir::Argument Given = {nullptr, &S.type(*Actual.Type), &S.type(*Actual.Type),
                        &Written};
  if (isData(Is) || Is == Role::Out)
    Written.Text = Written.Root;
  if (isByValue(Is, Index)) {
    Given.Value = &fortran::lower(S, Actual);
    Given.Constant = Written.Text;
    Given.IsReal = Actual.Type->Kind == DataType::Real;
  } else if (isData(Is) || Is == Role::Out) {
    Given.Value = Row.Does == Effect::Attach ? &lowerDescriptor(S, Actual)
                                             : &lowerPlace(S, Actual);
    Given.IsPlace = true;
    // With no text, a pointer variable is taken for the address of one.
    if (Actual.Type->isPointer() && Actual.Is == Expr::Name)
      Written.Text = "";
  } else {
    Given.Value = &S.Make.unknownNumber();
  }
  // The module's fill sets elements, so any value will do.
  if (Is == Role::Filler && IsFromModule && !isByValue(Roles[0], 0))
    Given.Written = nullptr;
  return Given;
}

const ir::Expr &RuntimeCall::inBytes(const ir::Expr &Count,
                                     const ir::Expr *Array) {
  ir::Expr &Bytes =
      S.Make.make(Form::Bytes, *S.Make.Into.Size, {&Count, nullptr, Array});
  Bytes.Of = &S.type(*Call[0]->Type);
  return Bytes;
}

/// The modules take arrays, and count their elements or know their size.
void RuntimeCall::addSizes(ir::CallSite &Site) {
  const std::optional<unsigned> Position = Row.position(Role::Bytes);
  if (!Position)
    return;
  Site.Arguments.resize(std::max<size_t>(Site.Arguments.size(), *Position + 1));
  ir::Argument &Size = Site.Arguments[*Position];
  const ir::Expr *Array = nullptr;
  if (ir::Argument &First = Site.Arguments[0];
      IsFromModule && First.IsPlace && !First.Is->isPointer())
    std::tie(First.Value, Array) = bindOnce(S, *First.Value);
  if (!Size.Value) {
    Size = {Array ? &S.Make.make(Form::ByteSize, *S.Make.Into.Size, Array)
                  : &S.Make.unknownNumber(),
            S.Make.Into.Size};
  } else if (Array && Row.countsElementsInFortran()) {
    Size.Value = &inBytes(*Size.Value, Array);
    for (const Role Pitch : {Role::ToPitch, Role::FromPitch})
      if (const std::optional<unsigned> Index = Row.position(Pitch))
        Site.Arguments[*Index].Value =
            &inBytes(*Site.Arguments[*Index].Value, nullptr);
  }
}

const ir::Function &RuntimeCall::callee() {
  ir::Program &Into = S.Make.Into;
  ir::Type Result = Call.Type->isScalar() ? S.type(*Call.Type) : *Into.Int;
  Result.IsStatus = Row.returnsStatus();
  return Into.add(ir::Function{.Name = Row.Name,
                               .DisplayName = Row.Name,
                               .Number = Into.newNumber(),
                               .From = ir::Function::Library,
                               .Row = &Row,
                               .Result = &Into.add(Result),
                               .Borrows = true});
}

/// The module's allocators also take an allocatable array.
ir::Expr &RuntimeCall::allocateArray() {
  const Expr &Target = *written(Role::Out);
  const auto [SetCount, Count] =
      bindOnce(S, fortran::lower(S, *written(Role::Bytes)));
  SmallVector<const ir::Expr *> Bounds(2 * Target.Rank);
  if (Target.Rank == 1)
    Bounds[1] = Count;
  return S.Make.sequence(
      {SetCount, &inBytes(*Count, &nowhere(S, *Target.Type, 0)),
       &allocate(S, Target, Bounds, Call.Range.Begin), &S.Make.integer(0)});
}

ir::Expr &RuntimeCall::lower(bool IsDiscarded) {
  if (Row.Does == Effect::Allocate && IsFromModule && written(Role::Out) &&
      hasDescriptor(*written(Role::Out)))
    return allocateArray();
  ir::CallSite Site = startCall(S, Call, callee());
  Site.IsDiscarded = IsDiscarded;
  for (const auto [Index, Is] : enumerate(Roles)) {
    if (!Call[Index])
      continue;
    const size_t Position =
        Is == Row.Roles[Index] ? Index : Row.position(Is).value_or(Index);
    Site.Arguments.resize(std::max(Site.Arguments.size(), Position + 1));
    Site.Arguments[Position] = lowerArgument(Is, Index);
  }
  addSizes(Site);
  if (Row.Does == Effect::Atomic)
    Site.Yields = &S.type(*written(Role::Pointer)->Type);
  ir::Expr &Made = makeCall(S, std::move(Site));
  if (Row.Does != Effect::Release || !IsFromModule ||
      !hasDescriptor(*written(Role::Pointer)))
    return Made;
  return S.Make.sequence({&Made,
                          &lowerPointing(S, *written(Role::Pointer), nullptr),
                          &S.Make.integer(0)});
}

ir::Expr *lowerRuntimeCall(Symbols &S, const Expr &Call, bool IsDiscarded) {
  RuntimeCall Known(S, Call);
  return Known.isFollowed() ? &Known.lower(IsDiscarded) : nullptr;
}

} // namespace gputidy::fortran
