#include "Api/Packed.h"

namespace gputidy::api {

constexpr PackedArgument ForAllocate[] = {{0, "ptr", "", true},
                                          {0, "pitch", "", true},
                                          {1, "width"},
                                          {1, "height", "depth"}};
constexpr PackedArgument ForFill[] = {
    {0, "ptr"}, {0, "pitch"}, {1}, {2, "width"}, {2, "height", "depth"}};
constexpr PackedArgument ForCopy[] = {
    {0, "dstPtr.ptr"},
    {0, "dstPtr.pitch"},
    {0, "srcPtr.ptr"},
    {0, "srcPtr.pitch"},
    // With a CUDA array at either end, the width counts elements.
    {0, "extent.width", "", false, {"srcArray", "dstArray"}},
    {0, "extent.height", "extent.depth"},
    {0, "kind"}};

llvm::ArrayRef<PackedArgument> packedArguments(Effect Does) {
  if (Does == Effect::Allocate)
    return ForAllocate;
  if (Does == Effect::Fill)
    return ForFill;
  return ForCopy;
}

} // namespace gputidy::api
