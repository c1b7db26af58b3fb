// Reads and writes through addresses, and what they tell about the objects.

#include "Flow/Interpreter.h"

using namespace clang;

namespace gputidy {

/// What an access is called in a message: `a` for `a[i][j]` and for `*a`.
static const Expr *accessedName(const Expr *E) {
  E = E->IgnoreParenImpCasts();
  if (const auto *Element = dyn_cast<ArraySubscriptExpr>(E))
    return accessedName(Element->getBase());
  if (const auto *Index = dyn_cast<CXXOperatorCallExpr>(E);
      Index && Index->getOperator() == OO_Subscript)
    return accessedName(Index->getArg(0));
  if (const auto *Pointee = dyn_cast<UnaryOperator>(E);
      Pointee &&
      (Pointee->getOpcode() == UO_Deref || Pointee->getOpcode() == UO_AddrOf))
    return accessedName(Pointee->getSubExpr());
  return E;
}

static uint64_t observeAs(Interpreter &I, Place Where, uint64_t Size,
                          const Expr *E, const Value *Stored) {
  if (!E)
    return 0;
  return I.observe(Where, Size, Stored, [&] {
    return Mention{I.site(E), I.spelling(accessedName(E)),
                   E->getType()->isPointerType(),
                   E->getType().isVolatileQualified()};
  });
}

/// Where the threads choose among pointers by their own numbers, each of them
/// is followed by some.
static void observeEach(Interpreter &I, const Value &Address, uint64_t Size,
                        const Expr *E) {
  const Term *Base = Address.T->base();
  if (I.Device && Base && Base->Kind == TermKind::Choice &&
      (Base->operand(0)->Varies & AnyDimension) != 0 &&
      (Base->operand(0)->Varies & (FromMemory | LoopCarried | Exchanged)) == 0)
    I.M.forEachPlace(Address.T,
                     [&](Place Arm) { observeAs(I, Arm, Size, E, nullptr); });
}

/// Notes that device code has found a pointer in memory that the host filled.
static void noteStoredPointer(Interpreter &I, const Object &Holder,
                              const Value &V, const Expr *E) {
  const Place Target = I.M.locate(V.T);
  const Mapping &Acc = I.M.contents(Holder).Acc;
  const bool IsAcc = I.Device->region().Kind == Region::AccCompute;
  if (!Target ||
      (IsAcc ? Acc.Count == 0 || !Acc.At
             : !deviceCanReach(Holder.Where, I.U.Options.memoryModel())))
    return;
  I.Device->addRoute(*Target.In, {Route::Stored,
                                  I.spelling(accessedName(E)),
                                  IsAcc ? *Acc.At : Holder.FilledAt,
                                  {},
                                  &Holder});
}

Value Interpreter::read(const Value &Address, const DataType &Type,
                        const Expr *E) {
  const Place From = M.locate(Address.T);
  if (!From) {
    missAccess(Address.T);
    observeEach(*this, Address, Type.Size, E);
    const Term *Base = M.Now.Known.resolve(Address.T)->base();
    if (Base && Base->Kind == TermKind::Choice && Base == Address.T)
      return choose(Terms, Base->operand(0),
                    read({Base->operand(1)}, Type, nullptr),
                    read({Base->operand(2)}, Type, nullptr));
    return {
        Terms.symbol({{},
                      Address.T->Varies | M.Foreign,
                      Type.isPointer() ? Pointing::Unknown : Pointing::No})};
  }
  Value Result = M.load(From, Type);
  // An atomic read gives each thread the value of its own turn.
  if (Device && Device->InAtomic && Device->isShared(*From.In) &&
      !Type.isPointer())
    Result.T = Terms.symbol({{}, Exchanged});
  Result.Reads |= observeAs(*this, From, Type.Size, E, nullptr);
  if (const Decl *Home = Type.isPointer() ? HomeAt.lookup(Address.T) : nullptr)
    U.Pointers.noteRead(Home, Result, M);
  if (Device && E && Type.isPointer() && From.In->Where != Space::Private)
    noteStoredPointer(*this, *From.In, Result, E);
  if (E && Result.T->Kind == TermKind::Opaque && Result.T->Name.empty() &&
      isa<MemberExpr, DeclRefExpr>(E))
    TermPool::name(Result.T, spelling(E));
  return Result;
}

void Interpreter::write(const Value &Address, const DataType &Type,
                        const Value &V, const Expr *E) {
  if (const Decl *Home = Type.isPointer() ? HomeAt.lookup(Address.T) : nullptr)
    U.Pointers.noteWrite(Home, V, M);
  // Device code and static initializers get the device's address of a variable.
  if (Type.isPointer() && (Device || !Top->Function))
    for (Object *Target : M.targets(V.T))
      Target->HasDeviceAddress |= Target->Where == Space::DeviceGlobal;
  const Place To = M.locate(Address.T);
  if (!To || isContended(*To.In))
    M.untrack(V.T);
  if (To) {
    observeAs(*this, To, Type.Size, E, &V);
    if (!isContended(*To.In)) {
      if (Type.Kind != DataType::Real && Type.Size == Layouts.address().Size)
        M.lose(M.contents(*To.In)
                   .read(Terms, *To.In, To.Offset, Type.Size, true)
                   .Held.T,
               *To.In, Leak::Overwritten, site(Top->Statement));
      M.store(To, Type, V);
      return;
    }
    M.forget(To, Terms.constant(static_cast<int64_t>(Type.Size)),
             !Type.isPointer());
  } else {
    missAccess(Address.T);
    M.forEachPlace(Address.T, [&](Place Arm) {
      write({Terms.add(Arm.In->Address, Arm.Offset)}, Type, V, nullptr);
    });
  }
}

void Interpreter::copy(const Value &To, const Value &From, const Term *Bytes,
                       const DataType *Type, const Expr *ToExpr,
                       const Expr *FromExpr) {
  const Place Target = M.locate(To.T);
  const Place Source = M.locate(From.T);
  const uint64_t Size = Bytes ? Bytes->constant().value_or(0) : 0;
  if (!Target || !Source)
    missAccess(Target ? From.T : To.T);
  if (Source)
    observeAs(*this, Source, Size, FromExpr, nullptr);
  else
    observeEach(*this, From, Size, FromExpr);
  if (Target && Device && ToExpr) {
    // One term stands for all the bytes: equal if they are known to be.
    llvm::SmallVector<const Term *> Parts = {unknownAddress().T};
    if (Source && Source.In->Where == Space::Private) {
      Parts = {M.contents(*Source.In).Rest};
      for (const Cell &C : M.contents(*Source.In).Cells)
        Parts.push_back(C.Held.T ? C.Held.T : C.Version);
    } else if (Source) {
      Parts = {From.T, Terms.symbol({{}, M.contents(*Source.In).variance()})};
    }
    const Value Stored = {Terms.opaque(BO_Assign, Parts)};
    observeAs(*this, Target, Size, ToExpr, &Stored);
  }
  if (Target && !Device)
    observeAs(*this, Target, Size, ToExpr, &From);
  if (Target && Source && !isContended(*Target.In)) {
    M.copy(Target, Source, Bytes, Type);
    return;
  }
  M.forEachPlace(From.T, [&](Place At) { M.untrackHeld(*At.In); });
  M.forEachPlace(To.T, [&](Place At) { M.forget(At, Bytes); });
}

void Interpreter::forget(const Value &Address, const Term *Bytes) {
  if (const Decl *Home = HomeAt.lookup(Address.T);
      Home && Bytes == Terms.constant(Layouts.address().Size))
    U.Pointers.spoil(Home);
  M.forEachPlace(Address.T, [&](Place At) {
    M.forget(At, Bytes);
    M.changeUnseen(*At.In);
  });
}

void Interpreter::noteCount(const Value &Count, QualType Element,
                            const Value &Address, BytesAsElements::Use As,
                            const Expr *E) {
  const Scale *Scaled = Count.Scaled;
  if (!Scaled || Scaled->Divided || Layouts[Element].Size <= 1 ||
      !(Scaled->IsPitch || (Scaled->By && Scaled->By->Of == &Layouts[Element])))
    return;
  M.record(BytesAsElements{site(E), As, M.locate(Address.T).In,
                           &Layouts[Element], Scaled});
}

void Interpreter::view(const Value &Address, const DataType &Element,
                       const DataType *Old) {
  const Place At = M.locate(Address.T);
  if (!At || At.In->Allocator.empty() || Element.Size == 0)
    return;
  Object &Block = *At.In;
  // A cast of the address of a member says nothing of the block.
  if (llvm::is_contained(Block.Views, &Element) ||
      (Old && Old->Kind != DataType::Bytes &&
       !llvm::is_contained(Block.Views, Old)) ||
      (!Block.Views.empty() && Element.Kind == DataType::Bytes) ||
      (!At.Offset->is(0) && llvm::any_of(Block.Views, [&](auto *Whole) {
        return Whole->contains(&Element);
      })))
    return;
  if (Block.Views.empty())
    Block.ViewedIn = M.Stack;
  if (!At.Offset->is(0))
    Block.IsArena = true;
  else if (!Address.Element || llvm::is_contained(Block.Views, Address.Element))
    Block.Views.push_back(&Element);
}

void Interpreter::christen(const Value &V, QualType T,
                           llvm::function_ref<llvm::StringRef()> Name,
                           bool IsLocal) {
  if (V.T->Kind != TermKind::Symbol && V.T->Kind != TermKind::Opaque)
    return;
  if (V.T->Points < Pointing::Nullable) {
    if (V.T->Name.empty())
      TermPool::name(V.T, Name());
    return;
  }
  // A wrapper's `void *`, or its local variable, gives way to the caller's
  // name.
  Object &Block = *M.locate(V.T).In;
  bool HasReturned = false;
  for (const Call *Level = Block.NamedIn; Level; Level = Level->Caller)
    HasReturned |= Level->Caller == M.Stack;
  if (Block.Allocator.empty() || (!V.T->Name.empty() && !HasReturned))
    return;
  Block.Name = Name();
  Block.NamedIn = IsLocal ? M.Stack : nullptr;
  if (!T->isVoidPointerType())
    TermPool::name(V.T, Block.Name);
}

} // namespace gputidy
