#include "FromClang/Captures.h"
#include "FromClang/Callee.h"
#include "clang/AST/ASTContext.h"
#include "clang/Analysis/Analyses/ExprMutationAnalyzer.h"
#include "clang/Lex/Lexer.h"

using namespace clang;

namespace gputidy {

// A kernel's arguments have 4 KB in all.
constexpr int64_t MaxBytesCopied = 512;

/// Whether the variable has the same value whenever the lambda runs.
static bool staysUnchanged(const CXXRecordDecl &Closure,
                           const ValueDecl &Variable, bool RunsAtOnce) {
  auto Changes = [&](const FunctionDecl *F) {
    return !F || !F->getBody() ||
           ExprMutationAnalyzer(*F->getBody(), Closure.getASTContext())
               .isMutated(&Variable);
  };
  if (llvm::any_of(
          callOperators(Closure.getASTContext().getCanonicalTagType(&Closure)),
          Changes))
    return false;
  return RunsAtOnce || (!Variable.getType()->isReferenceType() &&
                        !Changes(dyn_cast_or_null<FunctionDecl>(
                            Variable.getParentFunctionOrMethod())));
}

static bool canBeCopied(const CXXRecordDecl &Closure,
                        const LambdaCapture &Capture, bool RunsAtOnce) {
  // `[=]` would still capture the host's `this`.
  if (!Capture.capturesVariable())
    return false;
  const ASTContext &Context = Closure.getASTContext();
  const ValueDecl *Variable = Capture.getCapturedVar();
  const QualType T = Variable->getType().getNonReferenceType();
  // Another instantiation may have a type that cannot be copied.
  return !T->getAs<SubstTemplateTypeParmType>() &&
         T.isTriviallyCopyableType(Context) &&
         Context.getTypeSizeInChars(T).getQuantity() <= MaxBytesCopied &&
         !Variable->isInitCapture() &&
         staysUnchanged(Closure, *Variable, RunsAtOnce);
}

std::optional<Edit> captureByCopy(const CXXRecordDecl &Closure,
                                  const LambdaCapture &Capture,
                                  bool RunsAtOnce) {
  const SourceManager &SM = Closure.getASTContext().getSourceManager();
  const SourceLocation Anchor =
      Capture.isExplicit() ? Capture.getLocation() : Closure.getLocation();
  if (Anchor.isMacroID())
    return std::nullopt;
  const std::optional<Token> Ampersand =
      Capture.isExplicit()
          ? Lexer::findPreviousToken(Anchor, SM, Closure.getLangOpts(), false)
          : Lexer::findNextToken(Anchor, SM, Closure.getLangOpts());
  if (!Ampersand || !Ampersand->is(tok::amp))
    return std::nullopt;
  const Span Range = {locationOf(Ampersand->getLocation()),
                      locationOf(Ampersand->getEndLoc())};
  // Beside a default of `=`, no variable may be listed as copied.
  if (Capture.isExplicit())
    return Closure.getLambdaCaptureDefault() != LCD_ByCopy &&
                   canBeCopied(Closure, Capture, RunsAtOnce)
               ? std::optional(Edit{Range, ""})
               : std::nullopt;
  if (llvm::all_of(Closure.captures(), [&](const LambdaCapture &Other) {
        return Other.isImplicit() && canBeCopied(Closure, Other, RunsAtOnce);
      }))
    return Edit{Range, "="};
  return std::nullopt;
}

} // namespace gputidy
