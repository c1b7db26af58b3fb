#include "Flang/Parser.h"
#include "Flang/Leniency.h"
#include "Flang/Lowering.h"
#include "flang/Parser/parsing.h"
#include "flang/Support/default-kinds.h"
#include "clang/Basic/FileManager.h"
#include "clang/Basic/SourceManager.h"

using namespace llvm;

namespace gputidy::fortran {

using Fortran::common::LanguageFeature;

namespace {

/// Finds a place of flang's cooked text in the files that it came from.
class Locator {
public:
  Locator(const parser::AllCookedSources &Cooked, clang::SourceManager &Sources)
      : Cooked(Cooked), Sources(Sources) {}

  SourceLocation operator()(const char *At) {
    return At ? of(Cooked.GetProvenanceRange(CharBlock(At))) : SourceLocation();
  }
  SourceLocation of(const std::optional<parser::ProvenanceRange> &Range);

private:
  const parser::AllCookedSources &Cooked;
  clang::SourceManager &Sources;
  DenseMap<const parser::SourceFile *, clang::FileID> Files;
};

} // namespace

SourceLocation
Locator::of(const std::optional<parser::ProvenanceRange> &Range) {
  size_t Offset = 0;
  const parser::SourceFile *File =
      Range ? Cooked.allSources().GetSourceFile(Range->start(), &Offset)
            : nullptr;
  if (!File || StringRef(File->path()).ends_with(".mod"))
    return {};
  const auto [Entry, IsNew] = Files.try_emplace(File);
  if (IsNew)
    if (const clang::OptionalFileEntryRef Found =
            Sources.getFileManager().getOptionalFileRef(File->path()))
      Entry->second = Sources.getOrCreateFileID(*Found, clang::SrcMgr::C_User);
  if (Entry->second.isInvalid())
    return {};
  // flang's offsets leave out carriage returns.
  const parser::SourcePosition At = File->GetSourcePosition(Offset);
  return Sources.translateLineCol(Entry->second, At.trueLineNumber, At.column);
}

static parser::Options optionsFor(const FortranCommand &Command,
                                  const ModuleFolders &Modules) {
  parser::Options Options;
  Options.isFixedForm = Command.IsFixedForm;
  Options.fixedFormColumns = static_cast<int>(Command.Columns);
  Options.features.Enable(LanguageFeature::OpenACC, Command.HasOpenAcc);
  Options.features.Enable(LanguageFeature::CUDA, Command.HasCuda);
  Options.features.Enable(LanguageFeature::BackslashEscapes, false);
  Options.needProvenanceRangeToCharBlockMappings = true;
  Options.searchDirectories = Command.Folders;
  Options.intrinsicModuleDirectories = {Modules.Intrinsic};
  for (const StringRef Macro : Command.Macros) {
    const auto [Name, Text] = Macro.drop_front(2).split('=');
    Options.predefinitions.emplace_back(
        Name, Macro.starts_with("-U")
                  ? std::nullopt
                  : std::optional(Macro.contains('=') ? Text.str() : "1"));
  }
  return Options;
}

static std::string worded(StringRef Message) {
  if (Message.ends_with("was not found") &&
      Message.consume_front("Cannot parse module file for "))
    return (Message.split("': ").first + "' is not found").str();
  return Message.str();
}

std::vector<ParseError> parse(const FortranCommand &Command,
                              const ModuleFolders &Modules,
                              clang::SourceManager &Sources,
                              function_ref<void(const Program &)> Use) {
  auto &Cooked = *new parser::AllCookedSources(*new parser::AllSources);
  auto &Parser = *new parser::Parsing(Cooked);
  const parser::Options &Options =
      *new parser::Options(optionsFor(Command, Modules));
  Locator Locate(Cooked, Sources);
  std::vector<ParseError> Errors;
  std::vector<const char *> Places;
  auto Collect = [&](parser::Messages &From) {
    for (const parser::Message &Next : From.messages()) {
      if (!Next.IsFatal() || isTolerated(Next.ToString(), Command.HasCuda))
        continue;
      const std::optional<parser::ProvenanceRange> Range =
          Next.GetProvenanceRange(Cooked);
      Errors.push_back({Locate.of(Range), worded(Next.ToString())});
      if (const std::optional<CharBlock> Text =
              Range ? Parser.cooked().GetCharBlock(*Range) : std::nullopt)
        Places.push_back(Text->begin());
    }
    return Errors.empty();
  };

  Parser.Prescan(Command.File, Options);
  if (!Parser.messages().AnyFatalError())
    Parser.Parse(nulls());
  if (Collect(Parser.messages()) &&
      !(Parser.parseTree() && Parser.consumedWholeFile()))
    Errors.push_back({Locate(Parser.finalRestingPlace()),
                      "this is not Fortran that flang can parse"});
  if (!Errors.empty())
    return Errors;

  auto &Kinds = *new Fortran::common::IntrinsicTypeDefaultKinds;
  if (Command.HasWideReals)
    Kinds.set_defaultRealKind(8);
  if (Command.HasWideIntegers)
    Kinds.set_defaultIntegerKind(8).set_defaultLogicalKind(8);
  auto &Context = *new semantics::SemanticsContext(
      Kinds, Options.features, *new Fortran::common::LangOptions, Cooked);
  Context.set_searchDirectories(Modules.Used)
      .set_intrinsicModuleDirectories({Modules.Intrinsic})
      .set_moduleDirectory(Modules.Own);
  semantics::Semantics(Context, *Parser.parseTree()).Perform();
  Collect(Context.messages());
  // An error that has no place may bear on anything.
  if (Use && Places.size() == Errors.size()) {
    Program &Lowered = *new Program;
    Lowering(Context, Locate, Places, Lowered).lower(*Parser.parseTree());
    Use(Lowered);
  }
  // flang writes no modules after any error. A run on no code does only that.
  if (Errors.empty() && Context.AnyFatalError()) {
    Context.messages().clear();
    semantics::Semantics(Context,
                         *new parser::Program(std::list<parser::ProgramUnit>()))
        .Perform();
  }
  return Errors;
}

} // namespace gputidy::fortran
