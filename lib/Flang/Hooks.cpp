#include "Flang/Hooks.h"
#include "Flang/Respelling.h"
#include "flang/Semantics/semantics.h"

using namespace llvm;
using Fortran::parser::Parsing;
using Fortran::semantics::SemanticsContext;

namespace gputidy::fortran {

MutableArrayRef<char> cookedText(Parsing &Parser) {
  const Fortran::parser::CharBlock Text = Parser.cooked().AsCharBlock();
  return {const_cast<char *>(Text.begin()), Text.size()};
}

using File = ErrorOr<std::unique_ptr<WritableMemoryBuffer>>;

File readOriginal(const Twine &Path, bool IsVolatile,
                  std::optional<Align> Alignment) asm("__real_" READ_FILE);
File readFile(const Twine &Path, bool IsVolatile,
              std::optional<Align> Alignment) asm("__wrap_" READ_FILE);

/// flang would drop the carriage returns, and see a single line.
File readFile(const Twine &Path, bool IsVolatile,
              std::optional<Align> Alignment) {
  File Read = readOriginal(Path, IsVolatile, Alignment);
  if (Read)
    respellLineEnds((*Read)->getBuffer());
  return Read;
}

void parseOriginal(Parsing &Parser, raw_ostream &Log) asm("__real_" PARSE);
void parseText(Parsing &Parser, raw_ostream &Log) asm("__wrap_" PARSE);

/// A module file cannot be mended on disk, since others hold its checksum.
void parseText(Parsing &Parser, raw_ostream &Log) {
  const MutableArrayRef<char> Text = cookedText(Parser);
  if (const std::optional<Fortran::parser::ProvenanceRange> Start =
          Parser.cooked().GetProvenanceRange(
              Fortran::parser::CharBlock(Text.data()));
      Start &&
      StringRef(Parser.allCooked().allSources().GetPath(Start->start()))
          .ends_with(".mod"))
    respellModuleFile(Text);
  parseOriginal(Parser, Log);
}

static bool ChecksDeclarations = true;

void stopCheckingDeclarations() { ChecksDeclarations = false; }

void checkOriginal(SemanticsContext &Context) asm("__real_" CHECK_DECLARATIONS);
void checkDeclarations(SemanticsContext &Context) asm(
    "__wrap_" CHECK_DECLARATIONS);

void checkDeclarations(SemanticsContext &Context) {
  if (ChecksDeclarations)
    checkOriginal(Context);
}

} // namespace gputidy::fortran
