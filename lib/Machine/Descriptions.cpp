#include "Machine/Descriptions.h"

namespace gputidy {

void noteView(Machine &M, const Value &Address, const DataType &Element,
              const DataType *Old) {
  const Place At = M.Storage.locate(Address.T);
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

void nameValue(Machine &M, const Value &V, llvm::StringRef Name, bool IsTyped,
               bool IsLocal) {
  if (Name.empty())
    return;
  if (V.T->Kind != TermKind::Symbol && V.T->Kind != TermKind::Opaque)
    return;
  if (V.T->Points < Pointing::Nullable) {
    if (V.T->Name.empty())
      TermPool::name(V.T, Name);
    return;
  }
  // A wrapper's `void *`, or its local variable, gives way to the caller's
  // name.
  Object &Block = *M.Storage.locate(V.T).In;
  bool HasReturned = false;
  for (const Call *Level = Block.NamedIn; Level; Level = Level->Caller)
    HasReturned |= Level->Caller == M.Stack;
  if ((Block.Allocator.empty() && !Block.IsHandle) ||
      (!V.T->Name.empty() && !HasReturned))
    return;
  Block.Name = Name;
  Block.NamedIn = IsLocal ? M.Stack : nullptr;
  if (IsTyped)
    TermPool::name(V.T, Block.Name);
}

} // namespace gputidy
