// Makes Clang's parser accept what nvcc, nvc++ and GCC accept.

#ifndef GPUTIDY_PARSE_LENIENCY_H
#define GPUTIDY_PARSE_LENIENCY_H

namespace clang {
class CompilerInstance;
} // namespace clang

namespace gputidy {

/// To be called before the parse, once all other consumers of its errors are in
/// place.
void beLenient(clang::CompilerInstance &Compiler);

} // namespace gputidy

#endif
