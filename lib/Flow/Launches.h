// Starting device code: kernels, parallel algorithms and libraries' launchers.

#ifndef GPUTIDY_FLOW_LAUNCHES_H
#define GPUTIDY_FLOW_LAUNCHES_H

#include "Flow/ApiCalls.h"

namespace gputidy {

void launchKernel(Interpreter &I, const clang::CUDAKernelCallExpr &Launch,
                  const Invocation &Call);
/// cudaLaunchKernel and the like.
void launchKernel(const ApiCall &Launch);

/// A launcher that the configuration declares.
void runBody(const ApiCall &Launch);

/// Runs a kernel or device function whose launch is out of sight.
void runUnlaunched(Interpreter &I, const clang::FunctionDecl &Body,
                   const Invocation &Call);

/// The value of threadIdx.x and the like, if the call fetches one.
std::optional<Value> readGridVariable(Interpreter &I, const Invocation &Call);

/// Runs the device code that a call with no body in sight starts, if it does.
std::optional<Value> callLauncher(Interpreter &I, const Invocation &Call);

} // namespace gputidy

#endif
