#include "Device/Captures.h"
#include "Device/Callee.h"
#include "clang/AST/ASTContext.h"
#include "clang/Analysis/Analyses/ExprMutationAnalyzer.h"
#include "clang/Lex/Lexer.h"

using namespace clang;

namespace gputidy {

static bool canBeCopied(const CXXRecordDecl &Closure,
                        const LambdaCapture &Capture) {
  if (!Capture.capturesVariable())
    return true;
  ASTContext &Context = Closure.getASTContext();
  const ValueDecl *Variable = Capture.getCapturedVar();
  const QualType T = Variable->getType().getNonReferenceType();
  return T.isTriviallyCopyableType(Context) && !Variable->isInitCapture() &&
         llvm::none_of(callOperators(Context.getCanonicalTagType(&Closure)),
                       [&](const FunctionDecl *Body) {
                         return ExprMutationAnalyzer(*Body->getBody(), Context)
                             .isMutated(Variable);
                       });
}

std::optional<Edit> captureByCopy(const CXXRecordDecl &Closure,
                                  const LambdaCapture &Capture) {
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
  const auto Range = CharSourceRange::getCharRange(Ampersand->getLocation(),
                                                   Ampersand->getEndLoc());
  // Beside a default of `=`, no variable may be listed as copied.
  if (Capture.isExplicit())
    return Closure.getLambdaCaptureDefault() != LCD_ByCopy &&
                   canBeCopied(Closure, Capture)
               ? std::optional(Edit{Range, ""})
               : std::nullopt;
  if (llvm::all_of(Closure.captures(), [&](const LambdaCapture &Other) {
        return Other.isImplicit() && canBeCopied(Closure, Other);
      }))
    return Edit{Range, "="};
  return std::nullopt;
}

} // namespace gputidy
