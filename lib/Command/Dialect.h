// Makes Clang's preprocessor look like nvcc's or nvc++'s to the user's code.

#ifndef GPUTIDY_COMMAND_DIALECT_H
#define GPUTIDY_COMMAND_DIALECT_H

#include <string>

namespace clang {
class Preprocessor;
} // namespace clang

namespace gputidy {

/// The flag that defines a macro, as in "NAME=1", in the user's files alone.
/// System headers that saw it would use the other compiler's built-ins.
std::string userMacro(const std::string &Definition);

/// What the user's files have asked the preprocessor.
struct Questions {
  bool AboutCudaArch = false;
};

/// Carries out userMacro. Asked must outlive the parse.
void adoptDialect(clang::Preprocessor &PP, Questions &Asked);

/// For nvc++'s `if target`, the word is a macro just after an `if`, and an
/// ordinary name elsewhere.
bool knowsIfTarget(const clang::Preprocessor &PP);
void allowIfTarget(clang::Preprocessor &PP, bool On);

} // namespace gputidy

#endif
