// OpenACC's constructs and directives.

#ifndef GPUTIDY_FLOW_OPENACC_H
#define GPUTIDY_FLOW_OPENACC_H

#include "Flow/Interpreter.h"
#include "clang/AST/DeclOpenACC.h"
#include "clang/AST/StmtOpenACC.h"

namespace gputidy {

void executeConstruct(Interpreter &I, const clang::OpenACCConstructStmt &S);
void executeDeclare(Interpreter &I, const clang::OpenACCDeclareDecl &D);

} // namespace gputidy

#endif
