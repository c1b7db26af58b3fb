// Variables and temporaries: where they are, and when they end.

#include "Device/Side.h"
#include "Flow/Interpreter.h"
#include "clang/AST/ASTLambda.h"
#include "llvm/Support/SaveAndRestore.h"

using namespace clang;

namespace gputidy {

Value Interpreter::newLocal(QualType T, llvm::StringRef Name,
                            SourceLocation Loc) {
  Object New;
  New.Where = Device ? Space::Private : Space::Stack;
  New.Size = sizeOf(T);
  New.Name = Top->ChargedTo ? "" : Name;
  New.Origin = site(Loc);
  New.Type = &Layouts[T];
  return {M.create(New, Fresh::Undefined)->Address};
}

Value Interpreter::temporary(const Expr *E, bool OutlivesExpression) {
  const QualType T = E->getType();
  const Value Address = newLocal(T, "", E->getBeginLoc());
  initialize(Address, E);
  (OutlivesExpression ? Locals : Temporaries)
      .push_back({Address, T, M.locate(Address.T).In,
                  T.isDestructedType() != QualType::DK_none});
  return Address;
}

void Interpreter::end(const Local &Ending, SourceLocation Loc, bool Returning) {
  if (Ending.NeedsDestructor && M.Now.Alive)
    destroy(Ending.Address, Ending.Type, site(Loc));
  if (!Ending.Storage)
    return;
  if (Device && Ending.Storage->Where == Space::DeviceHeap)
    Device->release(Ending.Storage);
  // The stack of `main` lasts as long as the program.
  const bool EndsProgram =
      Top->Function && Top->Function->isMain() &&
      (Returning || Loc == Top->Function->getBody()->getEndLoc());
  if (!M.Now.Queued.empty() && !EndsProgram)
    M.withdraw(*Ending.Storage, EarlyRelease::OutOfScope, site(Loc));
  if (!EndsProgram)
    M.vacate(*Ending.Storage, Leak::OutOfScope, site(Loc));
  M.discard(*Ending.Storage);
}

Value Interpreter::fullExpression(const Expr *E,
                                  llvm::function_ref<Value()> Run) {
  const size_t Mark = Temporaries.size();
  const Value Result = Run();
  while (Temporaries.size() > Mark) {
    const Local Ending = Temporaries.back();
    Temporaries.pop_back();
    end(Ending, E->getEndLoc());
  }
  return Result;
}

void Interpreter::inScope(SourceLocation End, llvm::function_ref<void()> Body) {
  const size_t Mark = Locals.size();
  const size_t FirstJump = Top->Jumps.size();
  Body();
  auto Unwind = [&](size_t From, SourceLocation Loc, bool Returning) {
    while (From > Mark && M.Now.Alive)
      end(Local(Locals[--From]), Loc, Returning);
  };
  for (size_t J = FirstJump; J < Top->Jumps.size() && Locals.size() > Mark;
       ++J) {
    Jump &Leaving = Top->Jumps[J];
    if (Leaving.Locals <= Mark)
      continue;
    std::swap(M.Now, Leaving.Then);
    Unwind(std::exchange(Leaving.Locals, Mark), Leaving.By->getBeginLoc(),
           isa<ReturnStmt>(Leaving.By));
    std::swap(M.Now, Leaving.Then);
  }
  Unwind(Locals.size(), End, false);
  Locals.resize(Mark);
}

Value Interpreter::bindParameter(const ParmVarDecl &Parameter, const Value &V) {
  const QualType T = Parameter.getType();
  if (T->isReferenceType() || isAggregate(T))
    return V;
  const Value Address =
      newLocal(T, Parameter.getName(), Parameter.getLocation());
  if (V.T->Points < Pointing::Nullable)
    christen(V, T, [&] { return Top->ChargedTo ? "" : Parameter.getName(); });
  const Place Slot = M.locate(Address.T);
  Slot.In->IsParameter = true;
  M.store(Slot, Layouts[T], V);
  Locals.push_back({Address, T, Slot.In, false});
  return Address;
}

void Interpreter::declare(const VarDecl &Variable) {
  if (!Variable.hasLocalStorage() || Variable.isInvalidDecl())
    return;
  const QualType T = Variable.getType();
  const Expr *Initial = Variable.getInit();
  if (T->isReferenceType()) {
    const Value Target = Initial ? evaluate(Initial) : unknownAddress();
    Top->Addresses[&Variable] = Target;
    return;
  }

  bool IsVla = false;
  for (const ArrayType *Level = Context.getAsArrayType(T); Level;
       Level = Context.getAsArrayType(Level->getElementType()))
    if (const auto *Vla = dyn_cast<VariableArrayType>(Level);
        Vla && Vla->getSizeExpr()) {
      const Term *Bound = evaluate(Vla->getSizeExpr()).T;
      VlaBounds[Vla->getSizeExpr()] = Bound;
      IsVla |= !Vla->getSizeExpr()->isEvaluatable(Context);
    }

  // A variable that every path returns is the caller's object, never a copy.
  const bool IsResult = Variable.isNRVOVariable() && Top->ResultAddress.T;
  const Value Address =
      IsResult ? Top->ResultAddress
               : newLocal(T, Variable.getName(), Variable.getLocation());
  Object *Storage = IsResult ? nullptr : M.locate(Address.T).In;
  if (IsVla && Device && !Device->region().IsCuda) {
    Storage->Where = Space::DeviceHeap;
    Storage->NullTested = true;
    Device->request(*Storage, site(Variable.getLocation()));
  }
  Top->Addresses[&Variable] = Address;
  if (Initial) {
    initialize(Address, Initial);
    if (!isAggregate(T) && !Top->ChargedTo)
      christen(
          M.contents(*Storage)
              .read(Terms, *Storage, Terms.constant(0), Layouts[T].Size,
                    T->isPointerType())
              .Held,
          T, [&] { return Variable.getName(); }, /*IsLocal=*/true);
  }
  if (!IsResult)
    Locals.push_back(
        {Address, T, Storage, T.isDestructedType() != QualType::DK_none});
}

/// With no variable, `this`.
Value Interpreter::captured(const ValueDecl *Variable, const Expr *Use) {
  if (!Top->Function || !isLambdaCallOperator(Top->Function) || !Top->This.T)
    return Variable ? Value{} : Top->This.T ? Top->This : unknownAddress();
  llvm::DenseMap<const ValueDecl *, FieldDecl *> Fields;
  FieldDecl *ThisField = nullptr;
  cast<CXXMethodDecl>(Top->Function)
      ->getParent()
      ->getCaptureFields(Fields, ThisField);
  const FieldDecl *Field = Variable ? Fields.lookup(Variable) : ThisField;
  if (!Field)
    return Variable ? Value{} : unknownAddress();
  const Value Address = offset(Top->This, Layouts.offsetOf(*Field));
  const QualType T = Field->getType();
  return T->isReferenceType() || (!Variable && T->isPointerType())
             ? read(Address, Layouts.address(), Use)
             : Address;
}

Value Interpreter::staticAddress(const VarDecl &Variable) {
  const VarDecl *Key = Variable.getCanonicalDecl();
  if (const Value Known = Statics.lookup(Key); Known.T)
    return Known;
  const QualType T = Variable.getType();
  if (T->isReferenceType() || Variable.isInvalidDecl())
    return Statics[Key] = unknownAddress();

  const VarDecl *Definition = Variable.getDefinition();
  if (!Definition)
    Definition = Variable.getActingDefinition();
  const VarDecl &Declared = Definition ? *Definition : Variable;
  Object New;
  New.Where = spaceOfStatic(Declared);
  New.Size = sizeOf(Declared.getType());
  New.Name = Variable.getName();
  New.Origin = {Declared.getLocation()};
  New.Type = &Layouts[Declared.getType()];
  New.IsConstant = T.isConstant(Context);
  New.IsDynamicShared =
      New.Where == Space::Shared && Variable.hasExternalStorage();
  Object *Storage = M.create(New, Fresh::Unknown);
  if (T->isPointerType() && New.Where == Space::Global)
    HomeAt[Storage->Address] = Key;
  Mapping Acc = IsMain ? Mapping() : Mapping::unknown();
  if (U.Program.isDeclaredOnDevice(Variable)) {
    Acc = {1, 1, true};
    M.mapping(*Storage) = Acc;
    M.settle(*Storage);
  }
  const Value Address = Statics[Key] = {Storage->Address};

  const bool IsExternal = Variable.isExternallyVisible();
  const bool IsFixed = (T.isConstant(Context) ||
                        (!IsExternal && !U.Program.isModified(Variable))) &&
                       !T.isVolatileQualified();
  if (!IsFixed && IsExternal)
    M.escape(*Storage);
  else if (!IsFixed)
    M.addStatic(*Storage);

  // Initialisers with effects run before `main`, in runGlobalInitializers.
  const Expr *Initial = Variable.getAnyInitializer();
  const bool IsPristine =
      IsMain && Definition && !M.hasClobbered(/*SeesStatics=*/!IsExternal);
  if (New.Where == Space::Shared || (!IsFixed && !IsPristine) ||
      (Initial ? Initial->isValueDependent() ||
                     (Variable.isStaticLocal() &&
                      !Variable.hasConstantInitialization() &&
                      !Initial->isEvaluatable(Context)) ||
                     (!isa<CXXConstructExpr>(Initial) && !IsFixed &&
                      Initial->HasSideEffects(Context))
               : !Definition))
    return Address;
  if (Initial && T.isDestructedType() != QualType::DK_none)
    return Address;

  Frame Outside;
  const llvm::SaveAndRestore NoFrame(Top, &Outside);
  const llvm::SaveAndRestore<DeviceRun *> OnHost(Device, nullptr);
  const llvm::SaveAndRestore<Variance> Uniform(M.Foreign, 0);
  const State Before = M.Now;
  const Trace::Mark Events = U.Out.mark();
  M.zero({Storage, Terms.constant(0)}, New.Size);
  M.mapping(*Storage) = Acc;
  if (Initial)
    initialize(Address, Initial);
  M.settle(*Storage);
  M.Now = Before;
  U.Out.rewind(Events);
  return Address;
}

void Interpreter::runGlobalInitializers() {
  for (const VarDecl *Variable : U.Program.globals()) {
    const Expr *Initial = Variable->getInit();
    const QualType T = Variable->getType();
    if (!Initial || T->isReferenceType() || Initial->isValueDependent() ||
        (Variable->hasConstantInitialization() &&
         T.isDestructedType() == QualType::DK_none) ||
        (T.isConstant(Context) && !isAggregate(T)))
      continue;
    const Value Address = staticAddress(*Variable);
    initialize(Address, Initial);
    if (T->isPointerType())
      christen(read(Address, Layouts[T], nullptr), T,
               [&] { return Variable->getName(); });
  }
}

Value Interpreter::addressOf(const ValueDecl &D, const Expr *Use) {
  if (const Value Known = Top->Addresses.lookup(&D); Known.T)
    return Known;
  if (const auto *Function = dyn_cast<FunctionDecl>(&D)) {
    Value &Address = Statics[Function->getCanonicalDecl()];
    if (!Address.T) {
      Address.T = Terms.symbol({Interval::atLeast(1)});
      Functions[Address.T] = Function;
    }
    return Address;
  }
  if (const Value Capture = captured(&D, Use); Capture.T)
    return Capture;
  if (const auto *Binding = dyn_cast<BindingDecl>(&D);
      Binding && Binding->getBinding() && !Binding->getHoldingVar())
    return evaluate(Binding->getBinding());

  const auto *Variable = dyn_cast<VarDecl>(&D);
  if (Variable && Variable->hasGlobalStorage()) {
    const Value Address = staticAddress(*Variable);
    if (const Place At = M.locate(Address.T);
        At && Device && At.In->Where == Space::DeviceGlobal)
      Device->dropRoute(*At.In);
    // CUDA rejects this, and OpenACC maps the variable; stdpar does neither.
    if (const Place At = M.locate(Address.T);
        At && Use && Device && Device->region().Kind == Region::Algorithm &&
        !Device->region().IsCuda && !Variable->getType().isConstant(Context) &&
        !isLibrary(*Variable) && !U.Program.isDeclaredOnDevice(*Variable))
      Device->addRoute(*At.In,
                       {Route::NamedGlobal, Variable->getName(), site(Use)});
    return Address;
  }
  // A lambda may read a constant of the enclosing function without a capture.
  if (Variable && Variable->hasInit() && !isa<ParmVarDecl>(Variable) &&
      Variable->getType().isConstant(Context) &&
      Variable->getInit()->isEvaluatable(Context))
    return temporary(Variable->getInit());
  return Top->Addresses[&D] = unknownAddress();
}

} // namespace gputidy
