// clangd parses the directives at the top of a file apart from the rest. That
// would part an `acc routine` from its function, so ours end before OpenACC's.

#ifndef GPUTIDY_GPU_CLANGD_PREAMBLE_H
#define GPUTIDY_GPU_CLANGD_PREAMBLE_H

namespace clang {
class Preprocessor;
} // namespace clang

namespace gputidy {

/// Clang works the end out again for the parse of the rest.
void resumeAfterPreamble(clang::Preprocessor &PP);

} // namespace gputidy

#endif
