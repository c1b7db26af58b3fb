// The checks. Each reads the events of a translation unit and words findings.

#ifndef GPUTIDY_CHECKERS_CHECKS_H
#define GPUTIDY_CHECKERS_CHECKS_H

#include "Model/Finding.h"
#include "Model/Settings.h"
#include "Model/Trace.h"
#include "llvm/ADT/STLExtras.h"

namespace gputidy {

#define CHECK(Name, Function)                                                  \
  void Function(const Trace &Run, const Settings &Options, Findings &Out);
#include "Checks.def"

struct Check {
  llvm::StringLiteral Name;
  void (*Run)(const Trace &, const Settings &, Findings &);
};

llvm::ArrayRef<Check> allChecks();

/// A check that is on, and what it has to show.
struct Selection {
  const Check *Which;
  bool Strict;
  std::vector<Finding> Shown = {};
};

/// Runs the checks, and keeps one finding for each mistake.
void runChecks(const Trace &Run, const Settings &Options,
               llvm::MutableArrayRef<Selection> Selected);

} // namespace gputidy

#endif
