// OpenACC's compute and loop constructs: their threads and private copies.

#ifndef GPUTIDY_FLOW_ACCCOMPUTE_H
#define GPUTIDY_FLOW_ACCCOMPUTE_H

#include "Flow/Sections.h"
#include "clang/AST/StmtOpenACC.h"

namespace gputidy {

/// The statement that a construct applies to; null for a bare directive.
const clang::Stmt *bodyOf(const clang::OpenACCConstructStmt &S);

/// Runs the body of a compute construct on the device.
void runCompute(Interpreter &I, const clang::OpenACCConstructStmt &S,
                PresentTable &Table);

/// Runs the loop of a loop construct or a combined construct.
void runAccLoop(Interpreter &I, const clang::OpenACCConstructStmt &S);

/// Gives names other addresses for as long as it exists.
class Rebinding {
public:
  explicit Rebinding(Interpreter &I) : Owner(*I.Top) {}
  Rebinding(const Rebinding &) = delete;
  Rebinding &operator=(const Rebinding &) = delete;
  ~Rebinding();

  void bind(const clang::ValueDecl &Variable, const Value &Address);

private:
  Frame &Owner;
  llvm::SmallVector<std::pair<const clang::ValueDecl *, Value>> Earlier;
};

} // namespace gputidy

#endif
