#include "Flow/Routes.h"
#include "Device/Captures.h"
#include "Flow/Containers.h"

using namespace clang;

namespace gputidy {

// Elements of an array member that are searched for pointers.
constexpr int64_t MaxSearched = 8;

static void addRoute(Interpreter &I, const Value &Address, const Route &By) {
  I.M.forEachPlace(Address.T,
                   [&](Place At) { I.Device->addRoute(*At.In, By); });
}

static void search(Interpreter &I, const Value &Address, QualType T,
                   const Route &By);

static void searchClosure(Interpreter &I, const Value &Address,
                          const CXXRecordDecl &Closure, const Route &By) {
  for (const auto [Field, Capture] :
       llvm::zip(Closure.fields(), Closure.captures())) {
    if (Capture.capturesVLAType())
      continue;
    Route Inner = {Route::CaptureByValue,
                   "this",
                   {Capture.getLocation(), {}, By.At.Stack}};
    const Value Slot = I.offset(Address, I.Layouts.offsetOf(*Field));
    if (Capture.capturesVariable())
      Inner.Name = Capture.getCapturedVar()->getName();
    if (Capture.getCaptureKind() == LCK_This) {
      Inner.By = Route::CapturedThis;
    } else if (Capture.getCaptureKind() == LCK_ByRef) {
      Inner.By = Route::CaptureByReference;
      Inner.CaptureByCopy = captureByCopy(
          Closure, Capture,
          I.Device->region().At.Range.fullyContains(Closure.getLocation()));
      if (Capture.isImplicit())
        Inner.At.Loc = Closure.getLocation();
    }
    search(I, Slot, Field->getType(), Inner);
  }
}

/// Adds a route for each pointer in the object at Address.
static void search(Interpreter &I, const Value &Address, QualType T,
                   const Route &By) {
  if (T->isPointerType() || T->isReferenceType() ||
      (classOf(T) && !elementOf(T).isNull())) {
    addRoute(I, I.read(Address, I.Layouts.address(), nullptr), By);
    return;
  }
  if (const ConstantArrayType *Array = I.Context.getAsConstantArrayType(T)) {
    const QualType Element = Array->getElementType();
    for (int64_t Index = 0; !Element->isArithmeticType() &&
                            Index < std::min(Array->getSExtSize(), MaxSearched);
         ++Index)
      search(I, I.offset(Address, I.Terms.constant(Index), Element), Element,
             By);
    return;
  }
  const CXXRecordDecl *Record = T->getAsCXXRecordDecl();
  if (!Record || !Record->hasDefinition() || Record->isUnion() || !I.step())
    return;
  if (Record->isLambda()) {
    searchClosure(I, Address, *Record, By);
    return;
  }
  for (const CXXBaseSpecifier &Base : Record->bases())
    search(I, I.offset(Address, I.Layouts.offsetOf(*Record, Base)),
           Base.getType(), By);
  for (const FieldDecl *Member : Record->fields()) {
    Route Inner = By;
    if (!isLibrary(*Record)) {
      Inner.By = Route::Member;
      Inner.Name = Member->getName();
    }
    search(I, I.offset(Address, I.Layouts.offsetOf(*Member)), Member->getType(),
           Inner);
  }
}

Value handOver(Interpreter &I, const Value &Argument, QualType T,
               const Route &By) {
  if (!isAggregate(T)) {
    Route Direct = By;
    if (T->isReferenceType())
      Direct.By = Route::Reference;
    if (T->isReferenceType() || T->isPointerType())
      addRoute(I, Argument, Direct);
    return Argument;
  }
  search(I, Argument, T, By);
  const Value Copy = I.newLocal(T, "", By.At.Loc);
  I.copyVtable(Copy, Argument);
  if (const Place Source = I.M.locate(Argument.T))
    I.M.copy(I.M.locate(Copy.T), Source, I.sizeOf(T), &I.Layouts[T], true);
  else
    I.forget(Copy, nullptr);
  return Copy;
}

Route routeOf(Interpreter &I, const Invocation &Call, size_t Index,
              Route::Means By) {
  const Expr *E = Call.written(Index);
  if (!E || isa<CXXDefaultArgExpr>(E))
    return {By, "", Call.At};
  return {By, I.spelling(E), I.site(E)};
}

} // namespace gputidy
