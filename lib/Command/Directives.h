// Which directives a file is parsed with, and whether they make device code.

#ifndef GPUTIDY_COMMAND_DIRECTIVES_H
#define GPUTIDY_COMMAND_DIRECTIVES_H

#include "Command/Flags.h"

namespace gputidy {

/// Reads a flag of any compiler but NVIDIA's, if it is about OpenMP.
void readOpenMpSwitch(llvm::StringRef Flag, Flags &Into);

/// What the text of a file has.
struct SeenDirectives {
  bool OpenAcc = false;
  /// A `target`, `declare target` or `requires` of OpenMP.
  bool Target = false;
  /// OpenMP's `parallel`, and a call that chooses a thread's GPU.
  bool Parallel = false;
  bool SetsDevice = false;
  /// A macro of the user's chooses between OpenACC and `target`, and some of
  /// OpenACC's directives are under no such macro.
  bool HasAlternatives = false;
  bool HasPlainOpenAcc = false;

  void add(SeenDirectives Other) {
    HasAlternatives |= Other.HasAlternatives;
    HasPlainOpenAcc |= Other.HasPlainOpenAcc;
    OpenAcc |= Other.OpenAcc;
    Target |= Other.Target;
    Parallel |= Other.Parallel;
    SetsDevice |= Other.SetsDevice;
  }
  /// Whether the code would mean something else with OpenMP's left out.
  bool needOpenMp() const { return Target || (Parallel && SetsDevice); }
};

/// Follows the `#if` lines of a file, and notes its directives.
class DirectiveBranches {
public:
  explicit DirectiveBranches(SeenDirectives &Into) : Into(Into) {}

  /// Test is the rest of a line that starts with `#` and the keyword.
  void read(llvm::StringRef Keyword, llvm::StringRef Test);
  void addOpenAcc();
  void addTarget();

private:
  struct Conditional {
    bool HasOwnMacro;
    unsigned Branch = 0;
    /// The last branch that has each.
    std::optional<unsigned> OpenAcc = {};
    std::optional<unsigned> Target = {};
  };

  void findAlternatives();

  SeenDirectives &Into;
  llvm::SmallVector<Conditional> Open;
};

struct DirectiveChoice {
  bool ParsesOpenAcc;
  /// If not, the code under OpenMP's directives is followed as plain code.
  bool ParsesOpenMp;
  Build Target;
};

/// HasKernels says that the file is CUDA or HIP.
DirectiveChoice chooseDirectives(const Flags &Given, SeenDirectives Seen,
                                 bool HasKernels);

} // namespace gputidy

#endif
