// GPU memory whose last pointer is lost.

#include "Checks.h"

namespace gputidy {

static std::string cause(const Leak &Loss) {
  if (Loss.How == Leak::Overwritten)
    return "its last pointer is overwritten here";
  if (Loss.How == Leak::HolderFreed)
    return "its last pointer is in " + nameOf(*Loss.Holder) +
           ", which is freed here";
  return "its last pointer goes out of scope here";
}

void checkLeak(const Trace &Run, const Settings & /*Options*/, Findings &Out) {
  for (const Leak &Loss : Run.all<Leak>()) {
    const Object &Block = *Loss.Block;
    // A wrapper's blocks are told apart by the call that the loser makes.
    const Site At = Block.Origin.seenFrom(Loss.At);
    Finding &Found =
        Out.add(At, std::string("the ") + describe(Block.Where) + " of " +
                        nameOf(Block) + " is never freed" +
                        (Loss.NeedsFailure ? " if a GPU call fails" : ""))
            .note(Loss.At.Loc, cause(Loss))
            .calls(Loss.At)
            .about(Block, Topic::Life)
            .strictIf(Loss.NeedsFailure);
    if (At.Loc != Block.Origin.Loc)
      Found.origin(Block);
  }
}

} // namespace gputidy
