// Finds values of the unknowns for which some conditions hold.
//
// The terms' normal forms and intervals settle most questions. The rest go to
// Z3, as linear integer arithmetic, with a limit on its work and none on time.

#ifndef GPUTIDY_MODEL_SOLVER_H
#define GPUTIDY_MODEL_SOLVER_H

#include "Model/Location.h"
#include "Model/Term.h"
#include <memory>

namespace gputidy {

struct Answer {
  enum Verdict : uint8_t { Yes, No, Unknown };

  Verdict Is = Unknown;
  /// With Yes, values for which the conditions have been computed to hold.
  Valuation Witness = Valuation();
};

class Solver {
public:
  /// ShouldStop may be set later.
  Solver(TermPool &Terms, const llvm::function_ref<bool()> &ShouldStop);
  ~Solver();

  /// Payer is the kernel or the statement whose budget pays for Z3.
  Answer solve(llvm::ArrayRef<const Term *> Conditions, Location Payer);

private:
  struct Context;

  TermPool &Terms;
  const llvm::function_ref<bool()> &ShouldStop;
  /// Null until a question needs it.
  std::unique_ptr<Context> Z3;
  llvm::DenseMap<Location, unsigned> Asked;
};

} // namespace gputidy

#endif
