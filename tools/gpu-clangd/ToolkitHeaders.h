// Clang's wrapper for CUDA includes "cuda.h" and its like, which finds a
// project's own headers of those names first. nvcc has no such wrapper.

#ifndef GPUTIDY_GPU_CLANGD_TOOLKITHEADERS_H
#define GPUTIDY_GPU_CLANGD_TOOLKITHEADERS_H

namespace clang {
class Preprocessor;
} // namespace clang

namespace gputidy {

/// Gives the wrapper the toolkit's headers, and leaves other files theirs.
void pinToolkitHeaders(clang::Preprocessor &PP);

} // namespace gputidy

#endif
