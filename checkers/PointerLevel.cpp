// A stray or missing `&`, and an allocation that the caller never sees.

#include "Checks.h"

namespace gputidy {

/// In Fortran, the interface decides whether the address of an argument is
/// passed.
static std::string advice(const Trace &Run) {
  return Run.Source.IsFortran ? "; give the argument the 'value' attribute"
                              : "";
}

static void checkAllocations(const Trace &Run, Findings &Out) {
  // Each with the call whose variable has held its last pointer.
  llvm::DenseSet<std::pair<const Object *, const gputidy::Call *>> Leaked;
  for (const Leak &Loss : Run.all<Leak>())
    Leaked.insert({Loss.Block, Loss.Holder->Origin.Stack});
  for (const AllocationResult &Call : Run.all<AllocationResult>()) {
    const Object *Slot = Call.Out.Start.In;
    const DataType *Element = Call.Out.Element;
    // An integer may stand for a pointer, and a struct may begin with one.
    const bool HoldsNoPointer =
        Element && (Element->Kind == DataType::Real ||
                    (Element->Kind == DataType::Integer && Element->Size < 8));
    if (Call.IsUnset || HoldsNoPointer)
      Out.add(Call.Out.site(Call.At),
              quoted(Call.Function) + " stores the new address through " +
                  Call.Out.name() + ", which does not point to a pointer; " +
                  (Run.Source.IsFortran
                       ? "drop the argument's 'value' attribute"
                       : "pass its address"))
          .calls(Call.At)
          .explains(*Call.Block, Topic::Life);
    else if (Slot && Slot->IsParameter &&
             Leaked.contains({Call.Block, Slot->Origin.Stack}))
      Out.add(Call.Out.site(Call.At),
              quoted(Call.Function) +
                  " stores the new address in the by-value parameter " +
                  nameOf(*Slot) +
                  ", so the caller never sees it; pass it by reference")
          .calls(Call.At)
          .about(*Call.Block, Topic::Life);
  }
}

/// Whether an end of a copy is a pointer itself, where what it points to is
/// meant.
static bool isStray(const Transfer &Copy, const Buffer &End,
                    const Buffer *Other) {
  const DataType *Slot = End.pointerSlot();
  if (!Slot || (Other && !Other->Start))
    return false;
  const Term *OnePointer =
      Copy.Known.terms().constant(static_cast<int64_t>(Slot->Size));
  const Scale *Scaled = Copy.Size.Scaled;
  // One pointer may well be copied to another.
  const bool IsPair = Other && Other->pointerSlot();
  if (IsPair && !(Scaled && Scaled->By && !Scaled->By->Of->isPointer()) &&
      !Copy.Known.proves(Copy.Known.terms().less(OnePointer, Copy.Size.Bytes)))
    return false;
  if (Other && !IsPair && Other->Element &&
      Other->Element->element() == Slot->Inner->element() &&
      !Other->Element->contains(Slot))
    return true;
  // The size counts what a pointer leads to, and that is in no table.
  if (!Other && Scaled && Scaled->By && Scaled->By->Of == Slot->Inner &&
      !Slot->Inner->isPointer() && End.Text.starts_with("&") &&
      !End.Text.ends_with("]"))
    return true;
  // With no types to go by, a lone pointer cannot take more than its own size.
  const bool IsLone =
      End.Start && End.Start.In->Type && End.Start.Offset->isConstant() &&
      End.Start.In->Type->runFrom(End.Start.Offset->Constant) == Slot->Size &&
      End.Text.starts_with("&") ==
          (End.Start.In->Type != Slot || !End.Text.empty());
  return IsLone && !(Scaled && Scaled->By && Scaled->By->Of->contains(Slot)) &&
         !Copy.Known.proves(Copy.Known.terms().less(
             Copy.Size.Bytes, Copy.Known.terms().constant(Slot->Size + 1)));
}

static void checkCopies(const Trace &Run, Findings &Out) {
  for (const Transfer &Copy : Run.all<Transfer>()) {
    if (!Copy.OnGpu || Copy.ToIsSymbol || Copy.FromIsSymbol ||
        Copy.Function.empty())
      continue;
    for (const Buffer *End : Copy.ends()) {
      const Buffer *Other =
          End == &Copy.To ? (Copy.From ? &*Copy.From : nullptr) : &Copy.To;
      if (End->Element && End->Element->IsHandle && Other && Other->Element &&
          !Other->Element->contains(End->Element))
        Out.add(End->site(Copy.At),
                End->name() +
                    " is the address of a container, not of its elements")
            .calls(Copy.At)
            .about(Copy.At);
      if (!isStray(Copy, *End, Other))
        continue;
      Finding &Found =
          Out.add(End->site(Copy.At),
                  End->name() + " is the address of a pointer, so " +
                      quoted(Copy.Function) +
                      " works on the pointer itself and not on " +
                      (Other && !Other->pointerSlot()
                           ? "data like that at " + Other->name()
                           : "what it points to") +
                      advice(Run))
              .calls(Copy.At)
              .about(Copy.At);
      if (End->Start)
        Found.explains(*End->Start.In, Topic::Size);
    }
  }
}

void checkPointerLevel(const Trace &Run, const Settings & /*Options*/,
                       Findings &Out) {
  checkAllocations(Run, Out);
  checkCopies(Run, Out);
  for (const Release &Call : Run.all<Release>()) {
    const Buffer &Pointer = Call.Pointer;
    if (isGpuFamily(Call.Takes) && Pointer.pointerSlot() &&
        Pointer.Start.In->Type &&
        Pointer.Start.In->Type->Kind != DataType::Array)
      Out.add(Pointer.site(Call.At),
              quoted(Call.Function) + " is given " + Pointer.name() +
                  ", the address of the pointer, and frees nothing" +
                  advice(Run))
          .calls(Call.At)
          .about(Call.At);
  }
}

} // namespace gputidy
