#include "Program/Program.h"
#include "llvm/Support/xxhash.h"

using namespace llvm;

namespace gputidy::ir {

LinkKey linkKey(const Twine &Name) {
  // The highest values are special in hash tables.
  return xxh3_64bits(Name.str()) >> 2 | 1;
}

Program::Program(const Settings &Options, StringRef File)
    : LastNumber(static_cast<int64_t>(linkKey(File) >> 26 << 24)) {
  // The host has already reported a malformed declaration.
  consumeError(api::readDeclarations(Options).moveInto(Wrappers));
}

const Definition &Program::define(const Function &F) {
  if (!F.Defined) {
    assert(Source && "a function has no definition, and there is no frontend");
    // All nodes are this Program's own.
    auto &Own = const_cast<Function &>(F);
    Definition &Body = add(Source->define(Own));
    loopBackwardJumps(Body.Code, [&] { return newNumber(); });
    Own.Defined = &Body;
  }
  return *F.Defined;
}

void Program::complete() {
  // Defining a function adds those that it calls.
  // NOLINTNEXTLINE(modernize-loop-convert)
  for (size_t Next = 0; Next < allFunctions().size(); ++Next)
    define(allFunctions()[Next]);
  Source.reset();
}

const api::Function *Program::wrapper(StringRef Name) const {
  const auto Found = Wrappers.find(Name);
  return Found == Wrappers.end() ? nullptr : &Found->second;
}

} // namespace gputidy::ir
