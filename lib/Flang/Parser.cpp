#include "Flang/Parser.h"
#include "Flang/Leniency.h"
#include "Flang/Lowering.h"
#include "flang/Parser/parsing.h"
#include "flang/Support/default-kinds.h"
#include "clang/Basic/FileManager.h"
#include "clang/Basic/SourceManager.h"
#include <csignal>
#include <sys/prctl.h>
#include <sys/wait.h>
#include <unistd.h>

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

namespace {

/// flang's errors that are not tolerated.
struct Faults {
  void collect(parser::Messages &From);

  parser::Parsing &Parser;
  Locator &Locate;
  bool IsCuda;
  std::vector<ParseError> All = {};
  Damage Harm = {};
  /// An error that has no place may bear on anything.
  bool HaveKnownPlaces = true;
};

} // namespace

void Faults::collect(parser::Messages &From) {
  for (const parser::Message &Next : From.messages()) {
    const std::string Text = Next.IsFatal() ? Next.ToString() : "";
    StringRef Message = Text;
    if (Message.empty() || isTolerated(Message, IsCuda))
      continue;
    const std::optional<parser::ProvenanceRange> Range =
        Next.GetProvenanceRange(Parser.allCooked());
    All.push_back({Locate.of(Range), Text});
    if (Message.ends_with("was not found") &&
        Message.consume_front("Cannot parse module file for module ")) {
      All.back().Message =
          ("module " + Message.split("': ").first + "' is not found").str();
      Harm.LacksModules = true;
    } else if (const std::optional<CharBlock> Place =
                   Range && Parser.parseTree()
                       ? Parser.cooked().GetCharBlock(*Range)
                       : std::nullopt) {
      Harm.Places.push_back(Place->begin());
    } else {
      HaveKnownPlaces = false;
    }
  }
}

/// Whether the modules' own declarations, before `contains`, are free of
/// errors.
static bool areModulesWhole(const parser::Program &Tree, const Damage &Harm) {
  return none_of(Tree.v, [&](const parser::ProgramUnit &Unit) {
    const auto *Module = as<parser::Module>(Unit);
    if (!Module)
      return false;
    const auto &Contained = std::get<2>(Module->t);
    return Harm.isBetween(std::get<0>(Module->t).source.begin(),
                          (Contained ? std::get<0>(Contained->t).source
                                     : std::get<3>(Module->t).source)
                              .end());
  });
}

/// flang writes no modules after any error. A run on no code does only that. It
/// has a process of its own, since it is not made for symbols with errors.
static void writeModules(semantics::SemanticsContext &Context) {
  const pid_t Child = fork();
  if (Child == 0) {
    close(STDERR_FILENO);
    prctl(PR_SET_PDEATHSIG, SIGKILL);
    Context.messages().clear();
    parser::Program Empty{std::list<parser::ProgramUnit>()};
    _exit(semantics::Semantics(Context, Empty).Perform() ? 0 : 1);
  }
  if (Child > 0)
    waitpid(Child, nullptr, 0);
}

static semantics::SemanticsContext &
contextFor(const FortranCommand &Command, const ModuleFolders &Modules,
           const parser::Options &Options, parser::AllCookedSources &Cooked) {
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
  return Context;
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
  Faults Errors = {Parser, Locate, Command.HasCuda};

  Parser.Prescan(Command.File, Options);
  if (!Parser.messages().AnyFatalError())
    Parser.Parse(nulls());
  Errors.collect(Parser.messages());
  std::optional<parser::Program> &Tree = Parser.parseTree();
  if (!Errors.All.empty())
    return Errors.All;
  if (!Tree || !Parser.consumedWholeFile())
    return {{Locate(Parser.finalRestingPlace()),
             "this is not Fortran that flang can parse"}};

  semantics::SemanticsContext &Context =
      contextFor(Command, Modules, Options, Cooked);
  semantics::Semantics(Context, *Tree).Perform();
  Errors.collect(Context.messages());
  if (!Errors.HaveKnownPlaces)
    return Errors.All;
  if (Context.AnyFatalError() && areModulesWhole(*Tree, Errors.Harm))
    writeModules(Context);
  if (Program &Lowered = *new Program;
      Use &&Lowering(Context, Locate, Errors.Harm, Lowered).lower(*Tree))
    Use(Lowered);
  return Errors.All;
}

} // namespace gputidy::fortran
