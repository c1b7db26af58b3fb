#include "Program/Program.h"

using namespace llvm;

namespace gputidy::ir {

Program::Program(const Settings &Options) {
  // The host has already reported a malformed declaration.
  consumeError(api::readDeclarations(Options).moveInto(Wrappers));
}

const Definition &Program::define(const Function &F) {
  if (!F.Defined) {
    assert(Source && "a function has no definition, and there is no frontend");
    // All nodes are this Program's own.
    auto &Own = const_cast<Function &>(F);
    Own.Defined = &add(Source->define(Own));
  }
  return *F.Defined;
}

void Program::complete() {
  // Defining a function adds those that it calls.
  const auto &All = std::get<std::deque<Function>>(Nodes);
  for (size_t Next = 0; Next < All.size();
       ++Next) // NOLINT(modernize-loop-convert)
    define(All[Next]);
  Source.reset();
}

const api::Function *Program::wrapper(StringRef Name) const {
  const auto Found = Wrappers.find(Name);
  return Found == Wrappers.end() ? nullptr : &Found->second;
}

} // namespace gputidy::ir
