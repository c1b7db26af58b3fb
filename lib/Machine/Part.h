// The base of the classes that may change the machine's state. All other code
// calls their operations.

#ifndef GPUTIDY_MACHINE_PART_H
#define GPUTIDY_MACHINE_PART_H

#include "Machine/State.h"
#include "Model/Trace.h"

namespace gputidy {

class Machine;

class Part {
public:
  Part(const Part &) = delete;
  Part &operator=(const Part &) = delete;

protected:
  explicit Part(Machine &M);
  ~Part() = default;

  template <typename Event> void record(Event E) {
    if (Now.Alive)
      Out.record(std::move(E));
  }
  const Contents &contents(const Object &Of) const { return contents(Of, Now); }
  const Contents &contents(const Object &Of, const State &In) const;
  Contents &modify(const Object &Of);
  /// Its entry in the present table, to be changed on all paths that lead here.
  Mapping &mapping(const Object &Of);

  Machine &M;
  Trace &Out;
  TermPool &Terms;
  State &Now;
};

} // namespace gputidy

#endif
