// OpenACC's present table: what data clauses and data routines do to it.

#ifndef GPUTIDY_FLOW_ACCDATA_H
#define GPUTIDY_FLOW_ACCDATA_H

#include "Flow/Lanes.h"

namespace gputidy {

/// The host memory that an item of a clause, or a routine's arguments, name.
struct Section {
  Value Start;
  /// Null if unknown.
  const Term *Bytes;
  Site At;
};

Section evaluateSection(Interpreter &I, const clang::Expr *Item);

/// The data actions of one directive or call, which may be on a queue.
class AccData {
public:
  AccData(Interpreter &I, std::optional<NamedLane> Queue)
      : I(I), Queue(Queue) {}

  void enter(const Section &Data, bool CopiesIn);
  void exit(const Section &Data, bool CopiesOut, bool Finalizes);
  void update(const Section &Data);
  /// Accounts for a compute construct's use of an object.
  void use(const Object &Block, const Site &At);

private:
  void transfer(const Object &Block, const Site &At);

  Interpreter &I;
  std::optional<NamedLane> Queue;
};

} // namespace gputidy

#endif
