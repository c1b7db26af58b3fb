#include "Output/Report.h"

using namespace llvm;

namespace gputidy {

void Report::add(const Diagnostic &New) {
  // Two files may tell the same mistake in a header with different numbers.
  Key Place = {New.Message.FilePath, New.Message.FileOffset, New.DiagnosticName,
               isGpuFinding(New) ? "" : New.Message.Message};
  All.try_emplace(std::move(Place), New);
}

std::vector<Diagnostic> Report::findings() const {
  const auto Values = make_second_range(All);
  return {Values.begin(), Values.end()};
}

} // namespace gputidy
