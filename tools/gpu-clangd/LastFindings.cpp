#include "LastFindings.h"
#include "llvm/ADT/STLExtras.h"
#include "llvm/ADT/StringExtras.h"

using namespace llvm;

namespace gputidy {

namespace {

/// One run of lines that covers all differences between two texts.
class ChangedLines {
public:
  ChangedLines(StringRef Before, StringRef After);
  /// Moves the range of a diagnostic or a location. False if it has changed.
  bool move(json::Object &Place) const;

private:
  int64_t First = 0;
  /// In the earlier text.
  int64_t End = 0;
  int64_t Added = 0;
};

} // namespace

ChangedLines::ChangedLines(StringRef Before, StringRef After) {
  const auto Old = to_vector(split(Before, '\n'));
  const auto New = to_vector(split(After, '\n'));
  First = mismatch(Old, New).first - Old.begin();
  End = Old.rend() - std::mismatch(Old.rbegin(), Old.rend() - First,
                                   New.rbegin(), New.rend() - First)
                         .first;
  Added = std::ssize(New) - std::ssize(Old);
}

bool ChangedLines::move(json::Object &Place) const {
  for (const StringRef Side : {"start", "end"}) {
    json::Value &Line = (*Place.getObject("range")->getObject(Side))["line"];
    const int64_t Number = *Line.getAsInteger();
    if (Number >= End)
      Line = Number + Added;
    else if (Number >= First)
      return false;
  }
  return true;
}

void LastFindings::replace(std::string NewText,
                           const json::Array &Diagnostics) {
  Text = std::move(NewText);
  Findings.clear();
  for (const json::Value &Next : Diagnostics)
    if (Next.getAsObject()->getString("code").value_or("").starts_with("gpu-"))
      Findings.push_back(Next);
}

void LastFindings::moveTo(std::string NewText, StringRef Uri) {
  const ChangedLines Change(Text, NewText);
  auto MoveNote = [&](json::Value &Note) {
    json::Object &Place = *Note.getAsObject()->getObject("location");
    return Place.getString("uri") != Uri || Change.move(Place);
  };
  for (json::Value &Next : std::exchange(Findings, json::Array())) {
    json::Object &Finding = *Next.getAsObject();
    // A fix is only safe on the text that it was made for.
    Finding.erase("codeActions");
    json::Array *Notes = Finding.getArray("relatedInformation");
    if (Change.move(Finding) && (!Notes || all_of(*Notes, MoveNote)))
      Findings.push_back(std::move(Next));
  }
  Text = std::move(NewText);
}

} // namespace gputidy
