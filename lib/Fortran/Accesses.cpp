// Reads and writes. That of an array is a loop over its elements.

#include "Fortran/Runner.h"
#include "Machine/Lanes.h"
#include "llvm/Support/SaveAndRestore.h"

using namespace llvm;

namespace gputidy::fortran {

void Runner::forEachElement(const Reference &Of, SourceLocation Loc,
                            function_ref<void()> Body) {
  const SaveAndRestore Outer(M.Within);
  const SaveAndRestore Others(Counters, decltype(Counters)(Of.Shape.size()));
  for (size_t Index = Of.Shape.size(); Index-- > 0;) {
    const Term *Trips = Of.Shape[Index].Extent;
    if (Trips->is(0))
      return;
    Traits Known = {Interval::atLeast(0), Device ? Counted : 0};
    if (Trips->isConstant())
      Known.Bounds.High = Trips->Constant - 1;
    Counters[Index] = Trips->is(1) ? Terms.constant(0) : Terms.symbol(Known);
    if (!Trips->is(1))
      M.Within = M.Out.keep(
          Loop{Loop::Sequential, Counters[Index], Trips, true, Loc, M.Within});
  }
  Body();
}

void Runner::waitForDefaultStream() {
  M.wait(SetsDefaultStream ? Lane() : cudaStream(M).On);
}

/// Calls Visit with the place of the current element, if it is in sight.
static void atElement(Runner &R, const Reference &Of, const Expr *Written,
                      function_ref<void(const Term *)> Visit) {
  auto AtCounters = [&] {
    const Term *Address = Of.Address;
    for (const auto [Along, Counter] : zip(Of.Shape, R.Counters))
      Address = R.Terms.add(Address, R.Terms.multiply(Counter, Along.Stride));
    Visit(Address);
  };
  if (Of.Shape.empty() || Of.Shape.size() == R.Counters.size())
    AtCounters();
  else
    R.forEachElement(Of, Written ? Written->Range.getBegin() : SourceLocation(),
                     AtCounters);
}

static uint64_t observeAs(Runner &R, Place At, const Reference &Of,
                          const Expr *Written, const Value *Stored) {
  if (!Written || R.IsOnEitherSide)
    return 0;
  const StringRef Text = Written->array().Text;
  if (R.Device || !isDeviceOnly(At.In->Where))
    return R.observe(At, Of.Type->Size, Stored,
                     [&] { return Mention{R.site(*Written), Text}; });
  // On the host, CUDA Fortran makes a copy of it.
  R.waitForDefaultStream();
  ByteCount Size = {R.bytesOf(Of)};
  Size.HasUnit = true;
  noteAccData(R.M, {{Of.Address}, Size.Bytes, R.site(*Written)}, "=",
              {R.M.locate(Of.Address), nullptr, Text}, Size);
  return 0;
}

Value Runner::read(const Reference &From, const Expr *Written) {
  Value Result;
  atElement(*this, From, Written, [&](const Term *Address) {
    const Place At = M.locate(Address);
    if (!At) {
      missAccess(Address);
      return;
    }
    // An atomic read gives each thread the value of its own turn.
    const bool IsAtomic =
        Device && Device->InAtomic && Device->isShared(*At.In);
    Result =
        From.Type->isScalar() && !IsAtomic ? M.load(At, *From.Type) : unknown();
    Result.Reads |= observeAs(*this, At, From, Written, nullptr);
    if (Written && Result.T->Kind == TermKind::Opaque &&
        Written->Is != Expr::Element && From.Shape.empty())
      TermPool::name(Result.T, Written->Text);
  });
  return Result.T ? Result : unknown(From.Type);
}

void Runner::write(const Reference &To, const Value &V, const Expr *Written) {
  atElement(*this, To, Written, [&](const Term *Address) {
    const bool IsCertain = static_cast<bool>(M.locate(Address));
    if (!IsCertain)
      missAccess(Address);
    M.forEachPlace(Address, [&](Place At) {
      observeAs(*this, At, To, IsCertain ? Written : nullptr, &V);
      if (!IsCertain)
        M.changeUnseen(*At.In);
      if (To.Type->isScalar() && !isContended(*At.In))
        M.store(At, *To.Type, V);
      else
        M.forget(At, Terms.constant(static_cast<int64_t>(To.Type->Size)),
                 To.Type->isScalar());
    });
  });
}

void Runner::forget(const Reference &Changed) {
  M.forEachPlace(Changed.Address, [&](Place At) {
    M.untrackHeld(*At.In);
    M.forget(At, Changed.Shape.empty() ? bytesOf(Changed) : nullptr);
    M.changeUnseen(*At.In);
  });
}

void Runner::loseSight(const Reference &Of) {
  forget(Of);
  M.untrack(Of.Address);
}

} // namespace gputidy::fortran
