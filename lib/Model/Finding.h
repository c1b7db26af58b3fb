// A mistake that a check has found, and the words it is told in.

#ifndef GPUTIDY_MODEL_FINDING_H
#define GPUTIDY_MODEL_FINDING_H

#include "Model/Object.h"
#include "llvm/ADT/Twine.h"
#include <deque>

namespace gputidy {

struct Note {
  SourceLocation Loc;
  std::string Message;
};

struct Finding {
  Finding(const Site &At, const llvm::Twine &Message)
      : Loc(At.Loc), Range(At.Range), Message(Message.str()) {}

  Finding &note(SourceLocation At, const llvm::Twine &Text);
  /// Adds the calls that lead to At, innermost first, back to where its stack
  /// meets Until.
  Finding &calls(const Site &At, const Call *Until = nullptr);
  /// Adds where an object was declared or allocated, if that is known.
  Finding &origin(const Object &Of);
  /// Drops this finding if an earlier one is about the same place, or explains
  /// what happens there.
  Finding &about(SourceLocation Subject) {
    Subjects.push_back(Subject);
    return *this;
  }
  /// Drops later findings about a place where this mistake has its effect.
  Finding &explains(SourceLocation Effect) {
    Effects.push_back(Effect);
    return *this;
  }
  Finding &strictIf(bool Holds) {
    IsStrict |= Holds;
    return *this;
  }

  SourceLocation Loc;
  SourceRange Range;
  std::string Message;
  std::vector<Note> Notes;
  std::optional<Edit> Fix;
  /// Reported only with the option Strict.
  bool IsStrict = false;
  llvm::SmallVector<SourceLocation, 2> Subjects;
  llvm::SmallVector<SourceLocation, 2> Effects;
};

/// What one check has found.
class Findings {
public:
  Finding &add(const Site &At, const llvm::Twine &Message) {
    return All.emplace_back(At, Message);
  }

  std::deque<Finding> All;
};

/// "'name'". Brackets become parentheses, since editors take a bracket for the
/// start of the check's name.
std::string quoted(llvm::StringRef Text);
/// The quoted name of an object, or words for it if it has none.
std::string nameOf(const Object &Of);
/// "1,024".
std::string grouped(uint64_t Number);
/// "1 byte", "1,024 bytes".
std::string counted(uint64_t Number, llvm::StringRef Unit);
/// "8 MiB", rounded up to a tenth.
std::string roundedSize(uint64_t Bytes);

} // namespace gputidy

#endif
