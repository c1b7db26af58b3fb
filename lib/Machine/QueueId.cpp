#include "Machine/QueueId.h"

namespace gputidy {

bool mayBeEqual(const Term *A, const Term *B, const Facts &Known) {
  return !A || !B || A == B || !Known.refutes(Known.terms().equal(A, B));
}

static bool mayBeOneHandle(const Object &A, const Object &B,
                           const Facts &Known) {
  if (!A.Like && !B.Like)
    return &A == &B;
  if (A.KeptIn && A.KeptIn == B.KeptIn)
    return mayBeEqual(A.KeptAt, B.KeptAt, Known);
  return A.model()->Origin.Loc == B.model()->Origin.Loc;
}

static bool mayBeOneAddress(const Term *A, const Term *B, const Facts &Known) {
  if (A->base() == B->base())
    return mayBeEqual(A, B, Known);
  auto IsKnown = [](const Term *T) {
    return T->base() && T->base()->Points == Pointing::Distinct;
  };
  return !IsKnown(A) || !IsKnown(B);
}

bool mayFollow(const QueueId &Later, const QueueId &Earlier,
               const Facts &Known) {
  using enum QueueId::Sort;
  if (Later.Kind == Everything)
    return true;
  if (Later.Kind == Request || Earlier.Kind == Request)
    return Later.Kind == Earlier.Kind &&
           (Later.Turn == 0 || Later.Turn == Earlier.Turn) &&
           (!Later.Id || mayBeOneAddress(Later.Id, Earlier.Id, Known));
  if (Later.Kind == AllOnGpu)
    return mayBeEqual(Later.Device, Earlier.Device, Known);
  if ((Later.Kind >= Task || Earlier.Kind >= Task) &&
      Later.Kind != Earlier.Kind)
    return false;
  if (!Later.Id || !Earlier.Id)
    return true;
  if (Later.isInMemory())
    return mayBeOneAddress(Later.Id, Earlier.Id, Known);
  // A stream of unknown origin may be the one behind an OpenACC queue.
  if (Later.Kind != Earlier.Kind)
    return Later.Kind != Event && Earlier.Kind != Event && !Later.Handle &&
           !Earlier.Handle;
  // Each device has its own default streams.
  if (Later.Kind == Stream &&
      (Later.Id->isConstant() || Earlier.Id->isConstant()) &&
      !mayBeEqual(Later.Device, Earlier.Device, Known))
    return false;
  if (Later.isLegacyStream() || Earlier.isLegacyStream())
    return !Later.isNonBlocking() && !Earlier.isNonBlocking();
  if (Later.Handle && Earlier.Handle)
    return mayBeOneHandle(*Later.Handle, *Earlier.Handle, Known);
  if (Later.Handle || Earlier.Handle) {
    // A handle that is kept where the analysis loses sight of it may be any.
    const QueueId &Other = Later.Handle ? Earlier : Later;
    if (Other.Id->Kind != TermKind::Symbol)
      return !Other.Id->isConstant();
    // What a caller has given is no stream that is created later, but it may be
    // the default stream.
    if (const QueueId &Own = Later.Handle ? Later : Earlier;
        Own.isNonBlocking() && !Own.Handle->Like && !Own.Handle->IsImplicit &&
        Own.Handle->Origin.Loc.isValid() && Other.Id->Id < Own.Id->Id)
      return false;
  }
  return mayBeEqual(Later.Id, Earlier.Id, Known);
}

} // namespace gputidy
