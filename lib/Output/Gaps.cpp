#include "Output/Gaps.h"
#include "Output/Text.h"
#include "llvm/ADT/StringExtras.h"

using namespace llvm;

namespace gputidy {

constexpr size_t MaxNamesShown = 3;

Gaps takeGaps(std::vector<Diagnostic> &Found) {
  Gaps Result;
  std::erase_if(Found, [&](const Diagnostic &Next) {
    StringRef Name = Next.Message.Message;
    if (Next.DiagnosticName == FailureName)
      Result.Errors.push_back(Next);
    else if (Next.DiagLevel != Diagnostic::Remark ||
             !Name.consume_back(" is skipped, since it has errors"))
      return false;
    else if (!is_contained(Result.Skipped, Name))
      Result.Skipped.push_back(Name.str());
    return true;
  });
  // Clang sorts by place, but a missing header is the likely cause of the rest.
  std::ranges::stable_partition(Result.Errors, [](const Diagnostic &Next) {
    return Next.Message.FilePath.empty() ||
           StringRef(Next.Message.Message).contains("file not found");
  });
  return Result;
}

std::string Gaps::describe() const {
  const clang::tooling::DiagnosticMessage &Cause = Errors.front().Message;
  if (isTotal())
    return Cause.Message;
  std::string Line = shownPlace(Cause) + ": " +
                     StringRef(Cause.Message).split('\n').first.str();
  if (Skipped.empty())
    return Line + "; no function is skipped";
  Line +=
      "; skipped " + join(ArrayRef(Skipped).take_front(MaxNamesShown), ", ");
  return Skipped.size() > MaxNamesShown
             ? Line + " and " + utostr(Skipped.size() - MaxNamesShown) + " more"
             : Line;
}

} // namespace gputidy
