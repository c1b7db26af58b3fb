#include "Flow/Framework/Shapes.h"

using namespace llvm;

namespace gputidy::flow {

void Attributes::overlay(const Attributes &Other) {
  if (Other.OnGpu || Other.Device)
    Device = Other.Device;
  for (const auto Field : {&Attributes::OnGpu, &Attributes::ElementType,
                           &Attributes::IsPinned, &Attributes::Stream})
    if (Other.*Field)
      this->*Field = Other.*Field;
}

Descriptions &Descriptions::of(Memory &Mem) {
  if (!Mem.Described)
    Mem.Described = std::make_shared<Descriptions>(Mem);
  return *Mem.Described;
}

static const DataType &keyLayout(const Memory &Mem, bool IsArray) {
  static const DataType Small = {DataType::Integer, "key", 1};
  return IsArray ? Mem.AddressLayout : Small;
}

Description Descriptions::unknown(const Term *Key) {
  auto Own = [&](Property Wanted) {
    return unknownProperty(Terms, Key, Wanted);
  };
  Description New = {{Own(Property::OnGpu), Own(Property::Device),
                      Own(Property::ElementType), Own(Property::IsPinned)}};
  New.Shape = New.Layout = Key;
  New.IsContiguous = Own(Property::IsContiguous);
  return New;
}

Description Descriptions::unknownArray(const Term *Key, const Type &T) {
  Description New = unknown(Key);
  Object *Block = Key->base() == Key && !isUnset(Key)
                      ? Mem.M.Storage.locate(Key).In
                      : nullptr;
  New.Data = Block ? Key : Mem.unknownAddress().T;
  if (Block && Block->Where == Space::Unknown && T.Side)
    Block->Where = *T.Side;
  if (Block && Block->Where != Space::Unknown)
    place(Terms, New, Block->Where);
  if (Block && Block->Device)
    New.Device = Block->Device;
  const Container &Class = *T.container();
  if (Class.Item && Class.Extents) {
    New.ItemSize = Mem.sizeOf(*Class.Item);
    Axes Sizes;
    for (const auto [Axis, Size] : enumerate(*Class.Extents))
      Sizes.push_back(Size < 0 ? unknownProperty(Terms, Key, Property::Size,
                                                 static_cast<int64_t>(Axis))
                               : Terms.constant(Size));
    layOut(Terms, New, Sizes, Class);
  }
  New.IsWhole = Block != nullptr;
  if (Block) {
    Block->IsArray = true;
    Blocks.try_emplace(Block,
                       Storage{New, nullptr, !Class.Item && !Block->Like});
  }
  return New;
}

Description Descriptions::merge(const Term *Gate, Description A,
                                const Description &B) {
  auto Pick = [&](const Term *Then, const Term *Else) {
    return Then && Else ? Terms.choice(Gate, Then, Else) : nullptr;
  };
  const Description Any = unknown(Terms.symbol());
  for (const auto Field : {&Attributes::OnGpu, &Attributes::Device,
                           &Attributes::ElementType, &Attributes::IsPinned})
    if (A.*Field != B.*Field)
      A.*Field = A.*Field && B.*Field ? Pick(A.*Field, B.*Field) : Any.*Field;
  A.Stream = A.Stream == B.Stream ? A.Stream : Terms.symbol();
  A.Data = Pick(A.Data, B.Data);
  A.ItemSize = Pick(A.ItemSize, B.ItemSize);
  A.IsWhole &= B.IsWhole;
  if (A.Where != B.Where)
    A.Where = Space::Unknown;
  const Term *IsContiguous = Pick(A.IsContiguous, B.IsContiguous);
  if (A.Sizes != B.Sizes || A.Lower != B.Lower ||
      (!A.Sizes && A.Shape != B.Shape))
    loseShape(Terms, A);
  if (A.Strides != B.Strides || A.Layout != B.Layout) {
    A.Strides = A.Strides == B.Strides ? A.Strides : std::nullopt;
    A.Layout = Any.Layout;
  }
  A.IsContiguous = IsContiguous;
  return A;
}

Description Descriptions::find(const Term *Key, const Type &T) {
  if (Key->Kind == TermKind::Choice) {
    // An array that is used has been given elements.
    for (const unsigned Arm : {1, 2})
      if (Key->operand(Arm)->is(0))
        return find(Key->operand(3 - Arm), T);
    return merge(Key->operand(0), find(Key->operand(1), T),
                 find(Key->operand(2), T));
  }
  for (const Operand &Part : Key->summands())
    if (const auto Found = All.find(Part.Value);
        Found != All.end() &&
        (Found->second.Data != nullptr) == T.isFrameworkArray()) {
      Description Own = Found->second;
      if (Own.Data)
        Own.Data = Terms.subtract(Key, Part.Value);
      return Own;
    }
  if (Key->isConstant())
    Key = Terms.symbol();
  if (T.isFrameworkArray())
    return unknownArray(Key, T);
  Description New = unknown(Key);
  New.Where = T.Side.value_or(Space::Unknown);
  if (T.is(api::Shape::Stream) || T.Side)
    New.Stream = unknownProperty(Terms, Key, Property::Stream);
  return New;
}

Description Descriptions::read(const Value &Address, const Type &T,
                               const Spelling *Use) {
  Description Found =
      find(Mem.read(Address, keyLayout(Mem, T.isFrameworkArray()), Use).T, T);
  // Code out of sight is given an empty array so that it resizes it.
  if (Found.Data && countOf(Mem.M, Found)->is(0) &&
      any_of(Mem.M.Storage.targets(Found.Data), [](const Object *Block) {
        return Block->Escaped || Block->Untracked;
      }))
    loseShape(Terms, Found);
  return Found;
}

void Descriptions::write(const Value &Address, const Description &New) {
  const Term *Key = Terms.symbol();
  All[Key] = New;
  Mem.write(Address, keyLayout(Mem, New.Data != nullptr),
            {New.Data ? Terms.add(New.Data, Key) : Key});
}

void Descriptions::forgetShape(const Value &Address) {
  for (SmallVector<const Term *> Open =
           {Mem.read(Address, Mem.AddressLayout).T};
       !Open.empty();) {
    const Term *Next = Open.pop_back_val();
    if (const auto Found = All.find(Next); Found != All.end())
      loseShape(Terms, Found->second);
    if (Next->Kind == TermKind::Sum || Next->Kind == TermKind::Choice)
      for (const Operand &Part : Next->Operands)
        Open.push_back(Part.Value);
  }
}

} // namespace gputidy::flow
