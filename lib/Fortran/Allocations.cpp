// `allocate` and `deallocate`.

#include "Fortran/Runner.h"

namespace gputidy::fortran {

static Family familyOf(Space Where) {
  if (Where == Space::Pinned)
    return Family::CudaHost;
  // Like a block from `new`, the compiler knows its extent.
  return Where == Space::Device || Where == Space::Managed ? Family::CudaDevice
                                                           : Family::New;
}

void Runner::allocateArray(const Expr &Target, Reference Shaped, const Site &At,
                           const Expr *Status) {
  const Variable &Of = *Target.Named;
  const Space Where =
      Device || Of.Where == Space::Unknown ? Space::HostHeap : Of.Where;
  ByteCount Size = {bytesOf(Shaped)};
  Size.HasUnit = true;
  Object *Block = allocate(Where, familyOf(Where), Size, "allocate", At);
  Block->Name = Target.Text;
  if (Shaped.Shape.empty())
    Block->Type = Of.Type;
  else
    Block->Views.push_back(Of.Type);
  // With no `stat=` a failure ends the program, and so does not go unseen.
  Block->NullTested = !Status;
  // The runtime maps what `acc declare` names as it is allocated.
  if (Of.IsDeclared) {
    Block->Untracked = true;
    M.mapping(*Block) = Mapping::unknown();
  }
  Shaped.Address = Block->Address;
  writeDescriptor(descriptorOf(Target), Shaped);
  if (Status)
    write(locate(*Status), {Terms.isZero(Block->Address)}, Status);
}

void Runner::deallocate(const Term *Descriptor, const Variable &Of,
                        const Site &At) {
  const Reference Old = readDescriptor(Descriptor, Of);
  if (Old.Address->is(0))
    return;
  const Space Where = Device ? Space::HostHeap : Of.Where;
  if (familyOf(Where) == Family::CudaDevice)
    M.wait({});
  // A block that was allocated out of sight is of the declared kind.
  const Object *Block = M.locate(Old.Address).In;
  const bool IsChecked =
      Of.Is != Variable::Pointer && Block && Block->isBlock();
  release({Old.Address}, {At,
                          "deallocate",
                          IsChecked ? familyOf(Where) : Family::None,
                          {},
                          M.Now.Known});
  if (Where == Space::Pinned)
    M.wait({});
  writeDescriptor(Descriptor, {Terms.constant(0)});
}

} // namespace gputidy::fortran
