// What a build without the Fortran component does with a Fortran file.

#include "../Fortran.h"

namespace gputidy {

std::vector<Outcome>
runFortran(llvm::ArrayRef<Job> Jobs, const CommandLine & /*Given*/,
           const Installation & /*Own*/, Cache & /*Store*/,
           Programs & /*Saved*/,
           llvm::function_ref<void(const Job &)> /*Finished*/) {
  return {Jobs.size(),
          {{{failure("this gpu-tidy is built without Fortran; install "
                     "libflang-22-dev and build it again")}},
           false}};
}

} // namespace gputidy
