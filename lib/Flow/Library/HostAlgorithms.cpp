// Standard algorithms on the host, over a few pointers or structs. They run
// element by element, so that the pointers are followed.

#include "Flow/Library/Containers.h"

using namespace llvm;

namespace gputidy::flow {

using api::Algorithm;

namespace {

struct Range {
  const Invocation &Call;
  Value Begin;
  const Type &Element;
  /// Of the functor; null if there is none.
  const Term *Kept = nullptr;

  Value at(int64_t Index) const {
    return Call.Mem.offset(Begin, Call.Terms.constant(Index), Element);
  }
  Value runOn(int64_t Index) const {
    const Value Given = Element.isAggregate()
                            ? at(Index)
                            : Call.Mem.read(at(Index), *Element.Layout);
    return runCallable(Call, Kept, {{Given, &Element}});
  }
  /// The first element from Index on that the functor accepts, or the end.
  Value find(int64_t Index, int64_t Count) const;
};

} // namespace

Value Range::find(int64_t Index, int64_t Count) const {
  if (Index == Count)
    return at(Count);
  Value Later = {Call.Terms.undefined()};
  const Term *Gate = Call.M.Path.branch(
      Call.Terms.isTrue(runOn(Index).T), [] {},
      [&] { Later = find(Index + 1, Count); });
  return choose(Call.Terms, Gate, at(Index), Later);
}

/// The elements of the range that the call starts with; nothing if there may be
/// more than a few.
static std::optional<int64_t> countFew(const Invocation &Call) {
  const std::optional<Value> Begin = Call.pointer(0);
  const std::optional<Value> End = Call.pointer(1);
  const Term *Size =
      Begin && End ? Call.Mem.sizeOf(*Call.type(0).element()) : nullptr;
  const std::optional<int64_t> Count =
      Size ? Call.Terms.divide(Call.Terms.subtract(End->T, Begin->T), Size)
                 ->constant()
           : std::nullopt;
  return Count >= 0 && Count <= MaxUnrolledTrips ? Count : std::nullopt;
}

std::optional<Value> callHostAlgorithm(const Invocation &Call) {
  const std::optional<Algorithm> Does =
      Call.M.Device ? std::nullopt : api::findAlgorithm(Call.Target->Name);
  const Type *Input = Does ? Call.type(0).element() : nullptr;
  if (!Input || Call.Arguments.size() != (Does == Algorithm::Transform ? 4 : 3))
    return std::nullopt;
  const size_t Result =
      Does == Algorithm::Copy || Does == Algorithm::Transform ? 2 : 0;
  const Type *Output = Call.type(Result).element();
  const bool Applies =
      Output && (Does == Algorithm::FindIf ? !Input->isArithmetic()
                                           : Output->isPointer());
  const std::optional<int64_t> Count = Applies ? countFew(Call) : std::nullopt;
  if (!Count)
    return std::nullopt;
  Range From = {Call, *Call.pointer(0), *Input};
  const Range To = {Call, *Call.pointer(Result), *Output};
  // The memory behind other pointers may be the device's.
  auto IsOnHost = [&](const Range &Next) {
    const Place At = Call.M.Storage.locate(Next.Begin.T);
    return At && isPageable(At.In->Where);
  };
  if (!IsOnHost(From) || !IsOnHost(To))
    return std::nullopt;
  if (Does != Algorithm::Copy)
    From.Kept = keepCallable(Call, Call.Arguments.size() - 1);
  if (Does == Algorithm::Copy ? !Input->isPointer() : !From.Kept)
    return std::nullopt;
  if (Does == Algorithm::FindIf)
    return yieldPointer(Call, From.find(0, *Count));
  for (int64_t Index = 0; Index < *Count; ++Index) {
    const Value New =
        Does == Algorithm::Copy ? Call.Mem.read(From.at(Index), *Input->Layout)
        : Does == Algorithm::Generate ? runCallable(Call, From.Kept, {})
                                      : From.runOn(Index);
    Call.Mem.write(To.at(Index), *Output->Layout, New);
  }
  return yieldPointer(Call, To.at(*Count));
}

} // namespace gputidy::flow
