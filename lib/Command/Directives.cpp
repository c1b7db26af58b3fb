#include "Command/Directives.h"
#include "llvm/ADT/STLExtras.h"
#include "llvm/Support/Path.h"

using namespace llvm;

namespace gputidy {

void readOpenMpSwitch(StringRef Flag, Flags &Into) {
  const auto [Name, Value] = Flag.split('=');
  OpenMpFlags &Own = Into.OpenMp;
  if (is_contained({"-fopenmp", "-qopenmp", "-fiopenmp", "-qsmp"}, Name))
    Own.IsOn = true;
  else if (is_contained({"-fno-openmp", "-qno-openmp", "-nomp"}, Name))
    Own.IsOn = false;
  else if (is_contained(
               {"-foffload", "-fopenmp-targets", "-target-accel", "-qoffload"},
               Name))
    Own.Offloads = Value != "disable" && Value != "host";
  else if (Name == "-foffload-options" || Name.starts_with("-Xopenmp-target"))
    Own.Offloads = Own.Offloads.value_or(true);
  else if (Name == "-fopenmp-force-usm")
    Into.Target.Memory = MemoryModel::Unified;
  if (Flag == "-fdo-concurrent-to-openmp=device" ||
      Flag == "-fopenmp-target-do-concurrent") {
    Into.Target.Stdpar = true;
    Into.Target.Memory = Into.Target.Memory.value_or(MemoryModel::Separate);
  }
}

void DirectiveBranches::read(StringRef Keyword, StringRef Test) {
  if (Keyword.starts_with("if"))
    Open.push_back({Keyword != "ifndef" && !Test.contains("_OPENACC") &&
                    !Test.contains("_OPENMP")});
  else if (!Open.empty() && Keyword.starts_with("el"))
    ++Open.back().Branch;
  else if (!Open.empty() && Keyword == "endif")
    Open.pop_back();
}

void DirectiveBranches::findAlternatives() {
  Into.HasAlternatives |= any_of(Open, [](const Conditional &Next) {
    return Next.HasOwnMacro && Next.OpenAcc && Next.Target &&
           Next.OpenAcc != Next.Target;
  });
}

void DirectiveBranches::addOpenAcc() {
  Into.OpenAcc = true;
  Into.HasPlainOpenAcc |=
      none_of(Open, [](const Conditional &Next) { return Next.HasOwnMacro; });
  for (Conditional &Next : Open)
    Next.OpenAcc = Next.Branch;
  findAlternatives();
}

void DirectiveBranches::addTarget() {
  Into.Target = true;
  for (Conditional &Next : Open)
    Next.Target = Next.Branch;
  findAlternatives();
}

/// Cray's drivers take their GPU from a module that the command does not show.
static bool isCray(StringRef Program) {
  const StringRef Name = sys::path::filename(Program);
  return Name == "ftn" || Name == "CC" || Name.starts_with("cray") ||
         Program.contains("/craype/");
}

DirectiveChoice chooseDirectives(const Flags &Given, SeenDirectives Seen,
                                 bool HasKernels) {
  // With no compiler named, the directives are taken to be meant.
  const bool IsGuess = Given.Program.empty();
  const bool IsOn = Given.OpenMp.IsOn.value_or(false);
  const bool SaysOffload = Given.OpenMp.Offloads.value_or(
      isCray(Given.Program) || (!Given.Architectures.empty() && !HasKernels &&
                                Given.Family == Compiler::Other));
  const bool Offloads = Given.OpenMp.Offloads.value_or(SaysOffload || IsGuess);
  // Where a loop has the directives of both, only one kind can be parsed.
  const bool PrefersOpenMp = IsOn && Offloads && Seen.Target;
  DirectiveChoice Chosen = {
      Given.OpenAcc.value_or((IsGuess || Given.Target.Stdpar) &&
                             !(PrefersOpenMp && Seen.OpenAcc)),
      PrefersOpenMp || (IsOn && SaysOffload), Given.Target};
  Chosen.ParsesOpenMp |= Given.OpenMp.IsOn.value_or(IsGuess) &&
                         Seen.needOpenMp() &&
                         (!Chosen.ParsesOpenAcc || !Seen.OpenAcc ||
                          (Seen.HasAlternatives && !Seen.HasPlainOpenAcc));
  Chosen.Target.AccOffload &= Chosen.ParsesOpenAcc;
  Chosen.Target.OmpOffload = !IsOn || Offloads;
  // Only OpenMP's rules differ between NVIDIA's compilers and an unknown one.
  if (Chosen.Target.MadeBy == Vendor::Nvidia && !Chosen.ParsesOpenMp)
    Chosen.Target.MadeBy = Vendor::Unknown;
  return Chosen;
}

} // namespace gputidy
