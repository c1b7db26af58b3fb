// A CUDA call in a static object's destructor, whose failure ends the program.

#include "Checks.h"

namespace gputidy {

void checkStaticDestructor(const Trace &Run, const Settings & /*Options*/,
                           Findings &Out) {
  for (const LateCudaCall &Late : Run.all<LateCudaCall>()) {
    const std::string Owner = nameOf(*Late.Owner);
    Finding &Found = Out.add(
        Late.At, Late.Function + " runs in the destructor of static " + Owner +
                     ", when the CUDA runtime may be gone, and its failure "
                     "ends the program; clean up before 'main' returns");
    for (const Call *Level = Late.At.Stack; Level && Level->Caller;
         Level = Level->Caller)
      Found.note(Level->Loc, Level->Callee + " is called here");
    Found.origin(*Late.Owner);
  }
}

} // namespace gputidy
