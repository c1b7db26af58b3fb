// A count of elements where bytes are due, or the other way round.

#include "Checks.h"
#include "Model/Bounds.h"
#include "Model/Counts.h"

namespace gputidy {

static bool lacksUnit(const ByteCount &Size, const DataType *Element) {
  return Size.Bytes && !Size.Scaled && !Size.HasUnit && Element &&
         Element->element()->Size > 1;
}

static const DataType *elementOf(const Object &Block) {
  return Block.Views.empty() || Block.IsArena ? nullptr : Block.Views.front();
}

static Finding &addCount(const Trace &Run, Findings &Out, const Site &At,
                         const ByteCount &Size, const std::string &Name,
                         const DataType &Element) {
  const Site Shown =
      Size.Range.isValid() ? Site{Size.Range.Begin, Size.Range} : At;
  return Out
      .add(Shown,
           Name + " takes a size in bytes, but is given a count of " +
               quoted(Element.Name) + "; multiply it by " +
               (Run.Source.IsFortran ? grouped(Element.Size)
                                     : quoted("sizeof(" + Element.Name + ")")))
      .calls(At)
      .about(At);
}

/// A block that is too small, and would be right with each byte an element.
static void checkAllocations(const Trace &Run, Findings &Out) {
  llvm::DenseMap<const Object *, const Overreach *> Passed;
  for (const Overreach &Use : findOverreaches(Run))
    Passed[Use.Block] = &Use;
  for (const Allocation &Call : Run.all<Allocation>()) {
    const Object &Block = *Call.Block;
    const DataType *Element = elementOf(Block);
    const Overreach *Use = Passed.lookup(&Block);
    if (!Use || !lacksUnit(Call.Size, Element) ||
        Use->By.End <= Use->By.Limit + static_cast<int64_t>(Element->Size) ||
        Use->By.End > Use->By.Limit * static_cast<int64_t>(Element->Size))
      continue;
    // A whole number of elements that is passed a little is just too few.
    if (Call.Size.Bytes->isConstant() &&
        Use->By.Limit % static_cast<int64_t>(Element->Size) == 0 &&
        2 * Use->By.End <= Use->By.Limit * static_cast<int64_t>(Element->Size))
      continue;
    addCount(Run, Out, Call.At, Call.Size, quoted(Block.Allocator), *Element)
        .note(Use->At.Loc, nameOf(Block) + " is used past its end here")
        .about(Block, Topic::Size);
  }
}

/// A block, or its rows, that is copied with as many elements as it has bytes.
static void checkCopiedBlocks(const Trace &Run, Findings &Out) {
  llvm::DenseMap<const Object *, const Allocation *> Suspects;
  for (const Allocation &Call : Run.all<Allocation>())
    if (lacksUnit(Call.Size, elementOf(*Call.Block)) &&
        (Call.Block->RowBytes || !Call.Size.Bytes->isConstant()))
      Suspects[Call.Block] = &Call;
  for (const Transfer &Copy : Run.all<Transfer>())
    for (const Buffer *End : Copy.ends()) {
      const Allocation *Call = Suspects.lookup(End->Start.In);
      if (!Call || !Copy.servesGpu())
        continue;
      const Object &Block = *Call->Block;
      const DataType &Element = *elementOf(Block);
      if ((Block.RowBytes || Block.Size == Call->Size.Bytes) &&
          Copy.Size.Bytes ==
              Run.terms().multiply(Call->Size.Bytes, Element.Size))
        addCount(Run, Out, Call->At, Call->Size, quoted(Block.Allocator),
                 Element)
            .note(Copy.At.Loc,
                  Block.RowBytes ? "wider rows are copied here"
                                 : nameOf(Block) + " is used past its end here")
            .about(Block, Topic::Size);
    }
}

/// Whether a copy takes all of an array whose size is sure to be in bytes.
static bool takesWholeArray(const Transfer &Copy) {
  return llvm::any_of(Copy.ends(), [&](const Buffer *End) {
    return End->Start && End->Memory.Size == Copy.Size.Bytes && End->Element &&
           End->Element->element()->Size > 1 &&
           (!End->Start.In->isBlock() ||
            llvm::is_contained({Family::Container, Family::ArrayNew},
                               End->Start.In->From));
  });
}

/// A quarter of a block of floats is meant if the same call also copies the
/// next quarter.
static bool isOneChunk(const Trace &Run, const Transfer &Copy,
                       const Object &Block) {
  return llvm::any_of(Run.all<Transfer>(), [&](const Transfer &Next) {
    return Next.At.Loc == Copy.At.Loc &&
           llvm::any_of(Next.ends(), [&](const Buffer *End) {
             return End->Start.In == &Block &&
                    Run.terms().constant(End->Start.Offset->addend()) ==
                        Copy.Size.Bytes;
           });
  });
}

/// A copy whose size is the number of elements at one of its ends.
static void checkCopies(const Trace &Run, Findings &Out) {
  for (const Transfer &Copy : Run.all<Transfer>())
    for (const Buffer *End : Copy.ends()) {
      // A factor such as the 4 of `width = 4 * n` is no unit where it makes
      // just the number of elements.
      ByteCount Size = Copy.Size;
      Size.HasUnit &= !Size.UnitIsIndirect;
      if (!End->Start || !lacksUnit(Size, End->Element) || !Copy.servesGpu() ||
          takesWholeArray(Copy))
        continue;
      const Object &Block = *End->Start.In;
      const DataType &Element = *End->Element->element();
      const Term *Meant = Run.terms().multiply(Copy.Size.Bytes, Element.Size);
      if (Meant->is(0) || Copy.Size.Bytes->is(Element.Size) ||
          (!isUsedAsCount(Run, Copy, *End) && Block.RowBytes != Meant &&
           End->Memory.Size !=
               (Copy.Rows ? Run.terms().multiply(Meant, Copy.Rows) : Meant)) ||
          isOneChunk(Run, Copy, Block))
        continue;
      Finding &Found =
          addCount(Run, Out, Copy.At, Copy.Size, quoted(Copy.Function), Element)
              .origin(Block);
      // One size variable often serves an allocation too.
      for (const Buffer *Other : Copy.ends())
        if (Other->Start && Other->Start.In->Size == Copy.Size.Bytes)
          Found.about(*Other->Start.In, Topic::Size);
    }
}

/// The blocks that are seen to be large enough for all that uses them.
static llvm::DenseSet<const Object *> findSufficient(const Trace &Run) {
  llvm::DenseMap<const Object *, bool> Fits;
  auto Add = [&](const Object *Block, llvm::function_ref<bool()> IsBounded) {
    bool &All = Fits.try_emplace(Block, true).first->second;
    All = All && IsBounded();
  };
  for (const DeviceAccess &Access : Run.all<DeviceAccess>())
    Add(Access.Where.In, [&] {
      return Access.Size != 0 &&
             (Access.Where.Offset->isConstant() || isBounded(Access));
    });
  for (const Transfer &Copy : Run.all<Transfer>())
    for (const Buffer *End : Copy.ends())
      Add(End->Start.In, [&] {
        return End->Start && Copy.Size.Bytes &&
               (Copy.Size.Bytes->isConstant() || isBounded(Copy, *End));
      });
  llvm::DenseSet<const Object *> Found;
  for (const auto &[Block, All] : Fits)
    if (All)
      Found.insert(Block);
  return Found;
}

/// A size that is made of what the program uses as counts elsewhere.
static void checkCounts(const Trace &Run, Findings &Out) {
  constexpr const char *Why = "the same number counts elements here";
  for (const Allocation &Call : Run.all<Allocation>()) {
    const Object &Block = *Call.Block;
    const DataType *Element = elementOf(Block);
    if (const Site *Use =
            Element && isGpuMemory(Block.Where) && Block.Views.size() == 1
                ? findUseAsCount(Run, Call.Size, *Element)
                : nullptr;
        Use && !Run.derived(findSufficient).contains(&Block))
      addCount(Run, Out, Call.At, Call.Size, quoted(Block.Allocator), *Element)
          .note(Use->Loc, Why)
          .about(Block, Topic::Size);
  }
  for (const Transfer &Copy : Run.all<Transfer>()) {
    const DataType *Element = Copy.To.Element;
    if (!Copy.OnGpu || Copy.IsAccData || !Element || takesWholeArray(Copy) ||
        (Copy.From && Copy.From->Element != Element))
      continue;
    // No factor mends a copy of many bytes into one variable.
    if (const Object *To = Copy.To.Start.In; To && !To->isBlock() &&
                                             To->Where != Space::Unknown &&
                                             To->Type && To->Type->isScalar())
      continue;
    if (const Site *Use = findUseAsCount(Run, Copy.Size, *Element->element())) {
      Finding &Found = addCount(Run, Out, Copy.At, Copy.Size,
                                quoted(Copy.Function), *Element->element())
                           .note(Use->Loc, Why);
      for (const Buffer *End : Copy.ends())
        if (End->Start && End->Start.In->Size == Copy.Size.Bytes)
          Found.about(*End->Start.In, Topic::Size);
    }
  }
}

/// A copy of as many bytes as a framework's array has elements, whose address
/// has no type.
static void checkUntypedArrays(const Trace &Run, Findings &Out) {
  for (const Transfer &Copy : Run.all<Transfer>())
    for (const Buffer *End : Copy.ends()) {
      const ByteCount &Size = Copy.Size;
      if (!End->Start || !End->Start.In->IsArray || End->Element ||
          !End->Memory.Size || !Size.Bytes || Size.Bytes->isConstant() ||
          Size.Scaled || Size.HasUnit || Copy.Rows)
        continue;
      if (const Term *Each =
              Run.terms().divideExactly(End->Memory.Size, Size.Bytes);
          Each && llvm::is_contained({2, 4, 8}, Each->constant().value_or(0)) &&
          Size.Bytes->stride() == 1 && End->Start.Offset->is(0))
        Out.add(Size.Range.isValid() ? Site{Size.Range.Begin, Size.Range}
                                     : Copy.At,
                quoted(Copy.Function) +
                    " takes a size in bytes, but is given the count of the "
                    "elements of " +
                    nameOf(*End->Start.In) + ", which have " +
                    counted(Each->Constant, "byte") + " each")
            .calls(Copy.At)
            .about(Copy.At)
            .origin(*End->Start.In);
    }
}

static void checkScale(const Site &At, const ByteCount &Size,
                       const Object *Block, Findings &Out) {
  if (Size.Scaled && Size.Scaled->Twice && Size.Scaled->By) {
    Finding &Found =
        Out.add(At, "this size is multiplied by " +
                        quoted("sizeof(" + Size.Scaled->By->Of->Name + ")") +
                        " twice")
            .note(Size.Scaled->By->At.Loc, "it is in bytes from here")
            .calls(At)
            .about(At);
    if (Block)
      Found.explains(*Block, Topic::Size);
  }
  if (Size.Scaled && Size.Scaled->Narrowed.isValid())
    Out.add({Size.Scaled->Narrowed},
            "this byte count is held in 32 bits, which overflow at 2 GiB or 4 "
            "GiB; use 'size_t'")
        .note(At.Loc, "it is used here")
        .calls(At)
        .strictIf(true);
}

void checkSizeUnits(const Trace &Run, const Settings & /*Options*/,
                    Findings &Out) {
  checkAllocations(Run, Out);
  checkCopiedBlocks(Run, Out);
  checkCopies(Run, Out);
  checkUntypedArrays(Run, Out);
  checkCounts(Run, Out);
  for (const BytesAsElements &Use : Run.all<BytesAsElements>()) {
    if (!Use.Block || !Use.Block->ServesGpu)
      continue;
    Out.add(Use.At, std::string(Use.Scaled->PitchOf ? "a pitch" : "a size") +
                        " in bytes is used as " +
                        (Use.As == BytesAsElements::Index ? "an index of "
                                                          : "a count of ") +
                        quoted(Use.Element->Name) + ", which makes it " +
                        grouped(Use.Element->Size) + " times too large")
        .calls(Use.At)
        .origin(*Use.Block)
        .explains(*Use.Block, Topic::Size);
  }
  for (const Allocation &Call : Run.all<Allocation>())
    if (Call.Block->ServesGpu)
      checkScale(Call.At, Call.Size, nullptr, Out);
  for (const Transfer &Copy : Run.all<Transfer>())
    if (Copy.servesGpu())
      checkScale(Copy.At, Copy.Size, Copy.To.Start.In, Out);
}

} // namespace gputidy
