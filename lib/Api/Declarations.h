// The user's own wrappers, as the configuration declares them:
//
//   pool::get(out, bytes) -> device; upload(to, from, bytes, stream)

#ifndef GPUTIDY_API_DECLARATIONS_H
#define GPUTIDY_API_DECLARATIONS_H

#include "Api/Function.h"
#include "Model/Settings.h"
#include "llvm/ADT/StringMap.h"

namespace gputidy::api {

using Declarations = llvm::StringMap<Function>;

/// The rows' names point into `Options`, since events keep them after the table
/// is gone.
llvm::Expected<Declarations> readDeclarations(const Settings &Options);

} // namespace gputidy::api

#endif
