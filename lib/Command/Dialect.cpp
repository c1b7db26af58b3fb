#include "Command/Dialect.h"
#include "clang/Basic/SourceManager.h"
#include "clang/Lex/Preprocessor.h"
#include "clang/Lex/PreprocessorOptions.h"

using namespace clang;

namespace gputidy {

constexpr llvm::StringLiteral UserPrefix = "__GPU_TIDY_USER_";

std::string userMacro(const std::string &Definition) {
  return "-D" + UserPrefix.str() + Definition;
}

/// Defines Name as Model is defined, or undefines it.
static void alias(Preprocessor &PP, StringRef Name, StringRef Model, bool On) {
  IdentifierInfo *Alias = PP.getIdentifierInfo(Name);
  MacroInfo *Definition = PP.getMacroInfo(PP.getIdentifierInfo(Model));
  // After a precompiled header, the command line's macros are defined anew.
  const MacroInfo *Current = PP.getMacroInfo(Alias);
  if (!Definition ||
      On == (Current && Current->isIdenticalTo(*Definition, PP, false)))
    return;
  if (!On)
    PP.appendMacroDirective(
        Alias, new (PP.getPreprocessorAllocator())
                   UndefMacroDirective(Definition->getDefinitionLoc()));
  else if (!Alias->hasMacroDefinition())
    PP.appendDefMacroDirective(Alias, Definition);
}

namespace {

class DialectCallbacks : public PPCallbacks {
public:
  DialectCallbacks(Preprocessor &PP, Questions &Asked) : PP(PP), Asked(Asked) {
    for (const auto &[Definition, IsUndefined] :
         PP.getPreprocessorOpts().Macros)
      if (StringRef(Definition).starts_with(UserPrefix))
        UserMacros.push_back(StringRef(Definition).split('=').first);
  }

  void FileChanged(SourceLocation /*Loc*/, FileChangeReason /*Reason*/,
                   SrcMgr::CharacteristicKind Kind, FileID /*From*/) override {
    InUserCode = !SrcMgr::isSystem(Kind);
    for (const StringRef Model : UserMacros)
      alias(PP, Model.drop_front(UserPrefix.size()), Model, InUserCode);
  }
  void If(SourceLocation /*Loc*/, SourceRange Condition,
          ConditionValueKind /*Value*/) override {
    note(Condition);
  }
  void Elif(SourceLocation /*Loc*/, SourceRange Condition,
            ConditionValueKind /*Value*/, SourceLocation /*If*/) override {
    note(Condition);
  }
  void Ifdef(SourceLocation /*Loc*/, const Token &Name,
             const MacroDefinition & /*Definition*/) override {
    note(Name.getLocation());
  }
  void Ifndef(SourceLocation /*Loc*/, const Token &Name,
              const MacroDefinition & /*Definition*/) override {
    note(Name.getLocation());
  }
  void MacroExpands(const Token &Name, const MacroDefinition & /*Definition*/,
                    SourceRange /*Range*/,
                    const MacroArgs * /*Args*/) override {
    Asked.AboutCudaArch |=
        InUserCode && Name.getIdentifierInfo()->getName().starts_with("NV_IF_");
  }

private:
  void note(SourceRange Condition) {
    const SourceManager &SM = PP.getSourceManager();
    Asked.AboutCudaArch |=
        InUserCode && Lexer::getSourceText(SM.getExpansionRange(Condition), SM,
                                           PP.getLangOpts())
                          .contains("__CUDA_ARCH__");
  }

  Preprocessor &PP;
  Questions &Asked;
  llvm::SmallVector<StringRef> UserMacros;
  bool InUserCode = true;
};

} // namespace

void adoptDialect(Preprocessor &PP, Questions &Asked) {
  PP.addPPCallbacks(std::make_unique<DialectCallbacks>(PP, Asked));
}

bool knowsIfTarget(const Preprocessor &PP) {
  return llvm::any_of(PP.getPreprocessorOpts().Includes, [](StringRef Name) {
    return Name.ends_with("nvhpc-prelude.h");
  });
}

void allowIfTarget(Preprocessor &PP, bool On) {
  alias(PP, "target", "__GPU_TIDY_IF_TARGET", On);
}

} // namespace gputidy
