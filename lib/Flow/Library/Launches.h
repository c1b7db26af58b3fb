// Starting device code: kernels, parallel algorithms and libraries' launchers.

#ifndef GPUTIDY_FLOW_LIBRARY_LAUNCHES_H
#define GPUTIDY_FLOW_LIBRARY_LAUNCHES_H

#include "Flow/Library/ApiCall.h"
#include "Machine/Grid.h"

namespace gputidy::flow {

void launchKernel(const Invocation &Call, const Dimensions &Sizes,
                  const Term *SharedBytes, const NamedQueue &Stream);
/// cudaLaunchKernel and the like.
void launchKernel(const ApiCall &Launch);
/// Such a kernel is not followed.
void launchFromDevice(const Invocation &Call);

/// A launcher that the configuration declares.
void runBody(const ApiCall &Launch);

/// Runs the device code that a call with no body in sight starts, if it does.
std::optional<Value> callLauncher(const Invocation &Call);

} // namespace gputidy::flow

#endif
