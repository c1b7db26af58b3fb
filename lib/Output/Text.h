// Prints diagnostics in Clang's form.

#ifndef GPUTIDY_OUTPUT_TEXT_H
#define GPUTIDY_OUTPUT_TEXT_H

#include "Output/Report.h"

namespace gputidy {

void printText(llvm::ArrayRef<Diagnostic> Diagnostics, llvm::raw_ostream &Out,
               bool UsesColor);

/// An absolute path as it is shown: from the current folder, if it is inside.
std::string shownPath(llvm::StringRef Path);

/// As in "a.cu:3:1".
std::string shownPlace(const clang::tooling::DiagnosticMessage &Step);

} // namespace gputidy

#endif
