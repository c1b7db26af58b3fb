#include "Flow/AccData.h"

using namespace clang;

namespace gputidy {

/// The first dimension of `a[0:n][0:m]`, or of PGI's `a[n][m]`.
static const Expr *firstDimension(const Expr *Item) {
  Item = Item->IgnoreParenImpCasts();
  const auto *Range = dyn_cast<ArraySectionExpr>(Item);
  const Expr *Base = Range ? Range->getBase()->IgnoreParenImpCasts() : nullptr;
  return isa_and_nonnull<ArraySectionExpr>(Base) ? firstDimension(Base) : Item;
}

static Value pointerOf(Interpreter &I, const Expr *Base) {
  const Value V = I.evaluate(Base);
  return Base->isGLValue() && Base->getType()->isPointerType()
             ? I.read(V, I.Layouts[Base->getType()], nullptr)
             : V;
}

Section evaluateSection(Interpreter &I, const Expr *Item) {
  const Site At = I.site(Item);
  Item = firstDimension(Item);
  if (const auto *Range = dyn_cast<ArraySectionExpr>(Item)) {
    const Expr *Base = Range->getBase();
    const Type *Element = Base->getType()->getPointeeOrArrayElementType();
    const QualType T =
        Base->getType()->isArrayType()
            ? I.Context.getAsArrayType(Base->getType())->getElementType()
            : QualType(Element, 0);
    Value Start = pointerOf(I, Base);
    if (const Expr *Lower = Range->getLowerBound())
      Start = I.offset(Start, I.evaluate(Lower).T, T);
    const Expr *Length = Range->getLength();
    return {Start,
            Length ? I.offset({I.Terms.constant(0)}, I.evaluate(Length).T, T).T
                   : nullptr,
            At};
  }
  // Compilers take a bare pointer, and `a[n]`, for what the pointer leads to.
  if (const auto *Element = dyn_cast<ArraySubscriptExpr>(Item);
      Element && !Item->getType()->isPointerType())
    return {I.evaluate(Element->getBase()), nullptr, At};
  return {pointerOf(I, Item),
          Item->getType()->isPointerType() ? nullptr
                                           : I.sizeOf(Item->getType()),
          At};
}

void AccData::transfer(const Object &Block, const Site &At) {
  // Memory that both sides share is not copied.
  if (Queue && !isGpuMemory(Block.Where) &&
      !(isPageable(Block.Where) &&
        deviceCanReach(Block.Where, I.U.Options.memoryModel())))
    queueOnHostMemory(I, *Queue, Block, QueuedUse::AccTransfer, At);
}

void AccData::enter(const Section &Data, bool CopiesIn) {
  I.M.forEachPlace(Data.Start.T, [&](Place Start) {
    if (CopiesIn && I.M.contents(*Start.In).Mappings <= 0)
      transfer(*Start.In, Data.At);
    I.M.map(*Start.In);
  });
}

void AccData::exit(const Section &Data, bool CopiesOut, bool Finalizes) {
  I.M.forEachPlace(Data.Start.T, [&](Place Start) {
    const int Count = I.M.contents(*Start.In).Mappings;
    if (CopiesOut && Count != 0 && (Finalizes || Count <= 1))
      transfer(*Start.In, Data.At);
    I.M.unmap(*Start.In, Finalizes, Queue.has_value(), Data.At);
  });
}

void AccData::update(const Section &Data) {
  I.M.forEachPlace(Data.Start.T, [&](Place Start) {
    Start.In->ServesGpu = true;
    transfer(*Start.In, Data.At);
  });
}

void AccData::use(const Object &Block, const Site &At) {
  if (!Queue || Block.Where > Space::Managed)
    return;
  const int Count = I.M.contents(Block).Mappings;
  const bool IsShared =
      isGpuMemory(Block.Where) ||
      (isPageable(Block.Where) &&
       deviceCanReach(Block.Where, I.U.Options.memoryModel()));
  Pending Work = {{At, QueuedUse::Compute, Queue->Name}, &Block, {Queue->On}};
  // What is in no clause is copied in and out by the construct itself.
  Work.NeedsHost = IsShared || (Count == 0 && Block.Where != Space::Unknown);
  Work.NeedsMapping = !IsShared && Count > 0;
  if (Work.NeedsHost || Work.NeedsMapping)
    I.M.enqueue(std::move(Work));
}

} // namespace gputidy
