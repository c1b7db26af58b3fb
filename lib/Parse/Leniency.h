// Makes Clang's parser accept what nvcc, nvc++ and GCC accept.

#ifndef GPUTIDY_PARSE_LENIENCY_H
#define GPUTIDY_PARSE_LENIENCY_H

namespace clang {
class CompilerInstance;
class DiagnosticsEngine;
} // namespace clang

namespace gputidy {

/// To be called before the parse, once all other consumers of its errors are in
/// place.
void beLenient(clang::CompilerInstance &Compiler);

/// The part of that which leaves the tokens alone, for a host that keeps them.
void tolerateErrors(clang::DiagnosticsEngine &Engine);

} // namespace gputidy

#endif
