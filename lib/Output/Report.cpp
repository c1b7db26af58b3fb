#include "Output/Report.h"

using namespace llvm;

namespace gputidy {

void Report::add(const Diagnostic &New) {
  // Two files may tell the same mistake in a header with different numbers.
  const bool IsOurs = StringRef(New.DiagnosticName).starts_with("gpu-") &&
                      New.DiagLevel != Diagnostic::Remark;
  Key Place = {New.Message.FilePath, New.Message.FileOffset, New.DiagnosticName,
               IsOurs ? "" : New.Message.Message};
  All.try_emplace(std::move(Place), New);
}

template <typename Map>
static std::vector<Diagnostic> select(const Map &All, bool Remarks) {
  std::vector<Diagnostic> Selected;
  for (const Diagnostic &Next : make_second_range(All))
    if ((Next.DiagLevel == Diagnostic::Remark) == Remarks)
      Selected.push_back(Next);
  return Selected;
}

std::vector<Diagnostic> Report::findings() const { return select(All, false); }

std::vector<Diagnostic> Report::remarks() const { return select(All, true); }

} // namespace gputidy
