#include "Flow/PrivateCopies.h"
#include "Flow/Arrays.h"
#include "Flow/Descriptors.h"
#include "Flow/Directives.h"
#include "llvm/ADT/SmallPtrSet.h"
#include "llvm/Support/SaveAndRestore.h"

using namespace llvm;

namespace gputidy::flow {

static Reference locateQuietly(Interpreter &I, const Expr &Name) {
  const SaveAndRestore Quiet(I.Mem.Here.IsOnEitherSide, true);
  return locate(I, Name);
}

/// Makes a Name stand for new storage of its size. Returns that, and the place
/// of the original.
static std::pair<Object *, Place> bindStorage(Interpreter &I, const Expr &Name,
                                              Rebinding &Names) {
  const Variable &Named = *Name.Named;
  Reference Data = locateQuietly(I, Name);
  if (Named.hasDescriptor())
    Data = readDescriptor(I.Mem, Data, Named);
  const Place Original = I.M.Storage.locate(Data.T);
  const Term *Size = Named.Size ? evaluate(I, *Named.Size).T : nullptr;
  if (Named.Element) {
    // A copy is contiguous.
    Size = I.Terms.constant(static_cast<int64_t>(Named.Element->Layout->Size));
    for (Axis &Next : Data.Shape)
      Size = I.Terms.multiply(Next.Stride = Size, Next.Extent);
  }
  Object &Copy = I.Mem.newLocal(Named.hasDescriptor() ? *Named.Described
                                                      : Named.Is->value(),
                                Named.Name, Named.Loc, Size);
  Reference Own = Value{Copy.Address};
  Own.Shape = Data.Shape;
  if (Named.hasDescriptor()) {
    const Value Descriptor = {
        newDescriptor(I.Mem, Named, Fresh::Zeroed).Address};
    // A private pointer leads to nothing that is known.
    writeDescriptor(
        I.Mem, Descriptor,
        Named.Holds == Variable::Pointer ? nowhere(I.M, Named.rank()) : Own);
    Own = Descriptor;
  }
  Names.bind(Named, Own);
  return {&Copy, Original};
}

void bindCopy(Interpreter &I, const Expr &Name, Rebinding &Names) {
  Objects &Storage = I.M.Storage;
  const auto [Copy, Original] = bindStorage(I, Name, Names);
  const Place At = {Copy, I.Terms.constant(0)};
  const Type &T = Name.Named->Is->value();
  if (!Original || Name.Named->Element)
    Storage.forget(At, nullptr);
  else if (T.isAggregate())
    Storage.copy(At, Original, Copy->Size, T.Layout, true);
  else
    Storage.store(At, *T.Layout, Storage.load(Original, *T.Layout));
}

static void privatize(Interpreter &I, const DataItem &Item, Clause::Form As,
                      Rebinding &Names) {
  Machine &M = I.M;
  if (!Item.IsWhole)
    M.Storage.forEachPlace(evaluateItem(I, Item).Start.T, [&](Place At) {
      M.Device->Privatized.insert(At.In);
    });
  else if (As == Clause::FirstPrivate)
    bindCopy(I, *Item.Root, Names);
  else if (Object *Copy = bindStorage(I, *Item.Root, Names).first;
           As == Clause::Private && Item.IsTrivial)
    M.Device->Unset[Copy] = M.site(Item.Range);
  else
    M.Storage.forget({Copy, I.Terms.constant(0)}, nullptr);
}

void privatize(Interpreter &I, const Directive &D, Rebinding &Names) {
  for (const Clause &Given : D.Clauses)
    if (is_contained({Clause::Private, Clause::FirstPrivate, Clause::Reduction},
                     Given.Is))
      for (const DataItem &Item : Given.Items)
        if (!Item.IsCounter)
          privatize(I, Item, Given.Is, Names);
}

OwnScalars::OwnScalars(Interpreter &I, ArrayRef<Stmt> Code) : I(I) {
  SmallPtrSet<const Variable *, 8> Seen;
  for (const Directive *Around : I.Stack.Top->Directives)
    for (const Clause &Given : Around->Clauses)
      for (const DataItem &Item : Given.Items)
        if (Item.IsBareName && !Item.Root->Yields->isPointer() &&
            Given.Is != Clause::Private && Given.Is != Clause::FirstPrivate)
          Seen.insert(Item.Root->Named);
  auto VisitStmt = [&](const Stmt &S) {
    Seen.insert(S.Named);
    return true;
  };
  auto VisitExpr = [&](const Expr &E) {
    if (E.Is == Expr::Bind || E.Is == Expr::Temporary)
      Seen.insert(E.Named);
    if (E.Is != Expr::Name)
      return E.Is != Expr::SizeOf;
    const Variable &Named = *E.Named;
    if (Named.Lives != Variable::Hidden && !Named.Element &&
        !Named.Is->value().isAggregate() &&
        !I.Mem.U.Files.resolve(Named).IsAlwaysMapped && !Named.IsUntracked &&
        !isGpuMemory(Named.Where) && Seen.insert(&Named).second)
      Used.push_back(&E);
    return false;
  };
  Walker{VisitStmt, VisitExpr}.walk(Code);
}

void OwnScalars::run(function_ref<void(Rebinding &)> Body) {
  Objects &Storage = I.M.Storage;
  Rebinding Names(*I.Stack.Top);
  SmallVector<std::pair<const Object *, const Contents *>> Copies;
  for (const Expr *Name : Used) {
    bindCopy(I, *Name, Names);
    const Object *Own = Storage.locate(I.Stack.Top->Names[Name->Named].T).In;
    Copies.emplace_back(Own, &Storage.contents(*Own));
  }
  // Holding on to the state makes a write yield new contents.
  [[maybe_unused]] const State Before = I.M.now();
  Body(Names);
  for (const auto [Name, Copy] : zip(Used, Copies))
    if (&Storage.contents(*Copy.first) != Copy.second)
      Changed.push_back(Name);
}

void OwnScalars::finish() {
  for (const Expr *Name : Changed)
    I.Mem.forget(locateQuietly(I, *Name),
                 I.Mem.sizeOf(Name->Named->Is->value()));
}

} // namespace gputidy::flow
