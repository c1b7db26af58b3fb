#include "Flang/Leniency.h"
#include "llvm/ADT/STLExtras.h"

using namespace llvm;

namespace gputidy::fortran {

constexpr StringLiteral Tolerated[] = {
    // Our modules give no interfaces.
    "may not appear in a reference to a procedure with an implicit interface",
    "operand types TYPE(c_ptr) and TYPE(c_devptr)",
    // Extensions.
    "LOGICAL operands must be compared using",
    "must have comparable types; have LOGICAL",
    "Values in array constructor must have the same declared type",
    "in format expression",
    // Rules of OpenACC that other compilers do not hold programs to.
    "not allowed in the region of",
    "clause is not allowed on",
    "clause must appear on",
    "clause can appear on",
    // These are for gpu-out-of-bounds to report.
    "is less than lower bound",
    "is greater than upper bound",
};

constexpr StringLiteral ToleratedInCuda[] = {
    // What cudafor overloads, and the flags that make all data managed.
    "associated with host intrinsic",
    "unknown keyword argument to intrinsic",
    "has ATTRIBUTES(DEVICE) but its associated actual argument",
    "may not be called in device code",
    // In device code, flang matches no expression with a generic's argument.
    "No specific subroutine of generic",
    "No specific function of generic",
    "No intrinsic or user-defined",
};

constexpr StringLiteral Prefixes[] = {
    "__",       "acc_",  "ballot", "cluster_", "cublas",
    "cuda",     "cufft", "curand", "cusolver", "cusparse",
    "cutensor", "mpi_",  "nccl",   "nvtx",     "pipeline"};

bool isLibraryName(StringRef Name) {
  return any_of(Prefixes,
                [&](StringRef Prefix) { return Name.starts_with(Prefix); });
}

bool isTolerated(StringRef Message, bool IsCuda) {
  if (Message.consume_front("No explicit type declared for '") ||
      (Message.contains("' not found in module '") &&
       Message.consume_front("'")))
    return isLibraryName(Message);
  auto Says = [&](StringRef Part) { return Message.contains(Part); };
  return any_of(Tolerated, Says) || (IsCuda && any_of(ToleratedInCuda, Says));
}

} // namespace gputidy::fortran
