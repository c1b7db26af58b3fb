// Terms as text, in full. A message uses Term::spelling instead.

#ifndef GPUTIDY_MODEL_TERMPRINTER_H
#define GPUTIDY_MODEL_TERMPRINTER_H

#include "Model/Term.h"

namespace gputidy {

/// Writes an unknown as `name$3` and an opaque function as `f2(...)`, with
/// numbers in the order of their first appearance.
class TermPrinter {
public:
  /// Null is "?".
  std::string operator()(const Term *T);

private:
  std::string sum(const Term &Sum);
  std::string joined(const Term &T, llvm::StringRef Between);

  llvm::DenseMap<const Term *, unsigned> Symbols;
  std::vector<int64_t> Functions;
};

} // namespace gputidy

#endif
