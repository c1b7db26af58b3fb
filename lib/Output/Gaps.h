// What of one file was not analysed, and why.

#ifndef GPUTIDY_OUTPUT_GAPS_H
#define GPUTIDY_OUTPUT_GAPS_H

#include "Output/Report.h"

namespace gputidy {

struct Gaps {
  /// The likeliest cause of the others is first.
  std::vector<Diagnostic> Errors;
  /// The quoted names of the functions with errors.
  std::vector<std::string> Skipped;

  /// The analysis did not start, or gave no result.
  bool isTotal() const { return Errors.front().Message.FilePath.empty(); }
  /// One line.
  std::string describe() const;
};

/// Leaves only the findings and the other remarks in Found.
Gaps takeGaps(std::vector<Diagnostic> &Found);

} // namespace gputidy

#endif
