// OpenACC's special queue numbers, from the `openacc.h` that a file includes.

#ifndef GPUTIDY_FROMCLANG_QUEUENUMBERS_H
#define GPUTIDY_FROMCLANG_QUEUENUMBERS_H

#include "Model/Offload.h"

namespace clang {
class ASTContext;
class Preprocessor;
} // namespace clang

namespace gputidy {

AccQueueNumbers readQueueNumbers(clang::ASTContext &Context,
                                 clang::Preprocessor &PP);

} // namespace gputidy

#endif
