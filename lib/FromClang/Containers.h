// The template arguments of the classes in Api/Class.h.

#ifndef GPUTIDY_FROMCLANG_CONTAINERS_H
#define GPUTIDY_FROMCLANG_CONTAINERS_H

#include "FromClang/Types.h"

namespace gputidy {

/// Nothing if T is none of them.
std::optional<ir::Container> describeContainer(clang::QualType T,
                                               clang::ASTContext &Context,
                                               Types &Lowered, Symbols &Names);

} // namespace gputidy

#endif
