// CUDA's 3D calls, whose arguments come packed in structs.

#ifndef GPUTIDY_API_PACKED_H
#define GPUTIDY_API_PACKED_H

#include "Api/Function.h"

namespace gputidy::api {

/// Where one of a row's roles is found.
struct PackedArgument {
  unsigned Position;
  /// As in "extent.width"; empty for the argument itself.
  llvm::StringRef Member = {};
  /// It is the product of that member and this one, if set.
  llvm::StringRef Times = {};
  /// The call writes the member, so the role gets its address.
  bool IsWritten = false;
  /// It is unknown unless these members are null.
  std::array<llvm::StringRef, 2> IfNull = {};
};

/// In the order of the roles, but for the stream.
llvm::ArrayRef<PackedArgument> packedArguments(Effect Does);

} // namespace gputidy::api

#endif
