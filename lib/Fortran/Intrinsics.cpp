// The intrinsic procedures that bear on sizes and addresses.

#include "Fortran/Runner.h"
#include "Machine/Arithmetic.h"
#include "llvm/Support/SaveAndRestore.h"
#include "llvm/Support/xxhash.h"

using namespace llvm;

namespace gputidy::fortran {

static Value sizeInBytes(Runner &R, const Expr &Call) {
  const Expr &Of = *Call[0];
  if (Of.Type->Size == 0)
    return R.unknown();
  const Scale Scaled = {
      R.M.Out.keep(SizeOf{R.site(Call), Of.Type, {}, {}, {}, true}),
      Of.Rank > 0};
  return {R.Terms.multiply(R.elementCount(R.locate(Of)),
                           static_cast<int64_t>(Of.Type->Size)),
          R.M.Out.keep(Scaled)};
}

/// Those that ask about their argument and do not read it.
static Value inquire(Runner &R, const Expr &Call) {
  const StringRef Name = Call.Target->Name;
  const Expr &Of = *Call[0];
  TermPool &Terms = R.Terms;
  if (Name == "sizeof" || Name == "c_sizeof")
    return sizeInBytes(R, Call);
  if (Name == "present") {
    const Term *IsPresent =
        Of.Named ? R.bindingOf(*Of.Named).IsPresent : R.unknown().T;
    return {IsPresent ? IsPresent : Terms.boolean(true)};
  }
  const Reference Data = R.locate(Of);
  if (Name.ends_with("loc")) {
    R.M.forEachPlace(Data.Address, [&](Place At) { R.M.escape(*At.In); });
    return {Data.Address, nullptr, Of.Type};
  }
  if ((Name == "allocated" || Name == "associated") && !Call[1])
    return {Terms.isTrue(Data.Address)};
  if (Name == "size" && !Call[1])
    return {R.elementCount(Data)};
  const int64_t Dimension = Call[1]                         ? Call[1]->Number
                            : Call.Rank > 0 && Of.Rank == 1 ? 1
                                                            : 0;
  if (Dimension < 1 || Dimension > std::ssize(Data.Shape))
    return R.unknown();
  const Axis &Along = Data.Shape[Dimension - 1];
  if (Name == "lbound")
    return {Along.Lower};
  if (Name == "ubound")
    return {Terms.add(Terms.add(Along.Lower, Along.Extent), -1)};
  return Name == "size" ? Value{Along.Extent} : R.unknown();
}

/// No term if it is not one of those that are followed.
static Value calculateWith(Runner &R, const Expr &Call, ArrayRef<Value> Given) {
  const StringRef Name = Call.Target->Name;
  const bool OnIntegers = Call[0]->Type->Kind == DataType::Integer;
  if (is_contained({"int", "real", "dble", "float"}, Name))
    return R.convert(Given[0], *Call[0]->Type, *Call.Type);
  if (const Term *Whole =
          Name == "ceiling" ? roundUp(R.Terms, Given[0].T) : nullptr)
    return {toInteger(R.Terms, Whole)};
  if (OnIntegers && Name == "mod" && Given.size() == 2)
    return calculate(R.M.Out, clang::BO_Rem, Given[0], Given[1], true);
  if (Name == "merge" && Given.size() == 3)
    return choose(R.Terms, R.Terms.isTrue(Given[2].T), Given[0], Given[1]);
  if (!OnIntegers || (Name != "min" && Name != "max"))
    return {};
  Value Best = Given[0];
  for (const Value &Next : Given.drop_front())
    Best = choose(R.Terms,
                  Name == "min" ? R.Terms.less(Best.T, Next.T)
                                : R.Terms.less(Next.T, Best.T),
                  Best, Next);
  return Best;
}

static void pointAtAddress(Runner &R, const Expr &Call) {
  const Expr &Pointer = *Call[1];
  const Expr *Extents = Call[2];
  SmallVector<Bounds> Shape(Pointer.Rank);
  if (Extents && Extents->Is == Expr::Other &&
      Extents->Operands.size() == Shape.size() && !Call[3])
    for (auto [Along, Extent] : zip(Shape, Extents->Operands))
      Along.Upper = Extent && Extent->Rank == 0 ? Extent : nullptr;
  const Term *Address = Call[3] ? R.unknown().T : R.evaluate(*Call[0]).T;
  if (const Place At = R.M.locate(Address);
      At && At.Offset->is(0) && At.In->isBlock() && At.In->Views.empty())
    At.In->Views.push_back(Pointer.Type);
  R.writeDescriptor(R.descriptorOf(Pointer),
                    R.layOut(Address, *Pointer.Type, Shape));
}

static void callSubroutine(Runner &R, const Expr &Call) {
  const StringRef Name = Call.Target->Name;
  if (Name == "c_f_pointer" && Call[1]) {
    pointAtAddress(R, Call);
  } else if (Name == "move_alloc" && Call[1] && Call[1]->Named) {
    R.deallocate(R.descriptorOf(*Call[1]), *Call[1]->Named, R.site(Call));
    point(R, *Call[1], Call[0]);
    point(R, *Call[0], nullptr);
  } else if (Name == "random_number") {
    R.write(R.locate(*Call[0]), R.unknown(), Call[0]);
  } else {
    for (const Expr *Actual : Call.Operands)
      if (Actual)
        R.forget(R.locate(*Actual));
  }
}

Value callIntrinsic(Runner &R, const Expr &Call) {
  const Procedure &Callee = *Call.Target;
  if (!Callee.IsPure) {
    if (any_of(Call.Operands, identity()))
      callSubroutine(R, Call);
    return R.unknown();
  }
  if (!Call[0])
    return R.unknown();
  if (is_contained({"size", "lbound", "ubound", "shape", "rank", "allocated",
                    "associated", "present", "sizeof", "c_sizeof",
                    "storage_size", "is_contiguous", "len", "loc", "c_loc",
                    "c_devloc"},
                   Callee.Name))
    return inquire(R, Call);

  const SaveAndRestore Whole(
      R.Counters, Callee.IsElemental ? R.Counters : decltype(R.Counters)());
  SmallVector<Value> Given;
  SmallVector<const Term *> Parts;
  uint64_t Reads = 0;
  for (const Expr *Actual : make_filter_range(Call.Operands, identity())) {
    // cudafor has its own `sum` and the like, which run on the GPU.
    if (const Variable *Array = Actual->array().Named;
        !R.Device && !Callee.IsElemental && Array &&
        Array->Where == Space::Managed)
      R.waitForDefaultStream();
    Parts.push_back(Given.emplace_back(R.evaluate(*Actual)).T);
    Reads |= Given.back().Reads;
  }
  Value Result = calculateWith(R, Call, Given);
  if (!Result.T)
    Result.T =
        R.Terms.opaque(static_cast<int64_t>(xxh3_64bits(Callee.Name)), Parts);
  Result.Reads = Reads;
  return Result;
}

} // namespace gputidy::fortran
