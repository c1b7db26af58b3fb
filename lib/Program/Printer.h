// A Program as text.

#ifndef GPUTIDY_PROGRAM_PRINTER_H
#define GPUTIDY_PROGRAM_PRINTER_H

#include "Model/EventPrinter.h"
#include "Program/Program.h"

namespace gputidy::ir {

/// Prints the user's functions, which it lowers, and the globals that they
/// name.
void print(Program &Source, LocationNamer NameOf, llvm::raw_ostream &Out);

} // namespace gputidy::ir

#endif
