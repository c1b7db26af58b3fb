#include "Command/Scan.h"
#include "clang/Lex/Lexer.h"
#include "llvm/Support/Regex.h"

using namespace clang;

namespace gputidy {

std::vector<StringRef> tokensOf(StringRef Text) {
  LangOptions Language;
  Language.CPlusPlus = Language.CPlusPlus11 = Language.CPlusPlus14 = true;
  Language.LineComment = Language.RawStringLiterals = Language.CUDA = true;
  Lexer Raw({}, Language, Text.begin(), Text.begin(), Text.end());
  std::vector<StringRef> Words;
  Token Word;
  for (Raw.LexFromRawLexer(Word); Word.isNot(tok::eof);) {
    Words.emplace_back(Raw.getBufferLocation() - Word.getLength(),
                       Word.getLength());
    if (Words.size() > 1 && Words.back() == "include" && Words.end()[-2] == "#")
      Raw.LexIncludeFilename(Word);
    else
      Raw.LexFromRawLexer(Word);
  }
  return Words;
}

std::string withoutProse(StringRef Text) {
  std::string Code = Text.str();
  std::ranges::replace_if(Code, [](char C) { return C != '\n'; }, ' ');
  for (const StringRef Word : tokensOf(Text))
    if (!Word.ends_with("\""))
      llvm::copy(Word, Code.begin() + (Word.begin() - Text.begin()));
  return Code;
}

/// Words start with the one that is asked about. Macros often hold directives.
static void noteDirective(ArrayRef<StringRef> Words, StringRef Before,
                          DirectiveBranches &Branches, SeenDirectives &Into) {
  auto IsTarget = [](ArrayRef<StringRef> Rest) {
    return is_contained(Rest.take_front(3), "target") ||
           (!Rest.empty() && Rest[0] == "requires");
  };
  const StringRef Word = Words[0];
  if (Before == "#")
    Branches.read(Word, StringRef(Word.end(), Words.back().end() - Word.end())
                            .split('\n')
                            .first);
  if ((Word == "acc" && Before == "pragma") ||
      (Before == "(" && Word.starts_with("\"") &&
       Word.ltrim("\" ").starts_with("acc ")))
    Branches.addOpenAcc();
  if ((Word == "omp" && IsTarget(Words.drop_front())) ||
      (Before == "(" && Word.starts_with("\"omp ") && Word.contains("target")))
    Branches.addTarget();
  Into.Parallel |= Word == "parallel" && Before == "omp";
  Into.SetsDevice |= Word.ends_with("SetDevice");
}

bool namesAmd(StringRef Macro) {
  static const llvm::Regex Pattern("(^|-D|_)(HIP|ROCM|AMD|HCC)");
  return Pattern.match(Macro);
}

/// In these two, Words start with the keyword of an `#if`.
static bool isIncludeGuard(ArrayRef<StringRef> Words) {
  return Words.size() > 4 && Words[0] == "ifndef" && Words[3] == "define" &&
         Words[4] == Words[1];
}

static bool asksForMaker(ArrayRef<StringRef> Words) {
  if (isIncludeGuard(Words))
    return false;
  for (size_t At = 1; At < Words.size(); ++At) {
    if (StringRef(Words[At - 1].end(), Words[At].begin() - Words[At - 1].end())
            .contains('\n'))
      break;
    if (namesAmd(Words[At]) || Words[At].contains("CUDA") ||
        Words[At].contains("NV"))
      return true;
  }
  return false;
}

static bool startsGpuCode(StringRef Before, StringRef Word, StringRef Next) {
  // `operator<<<T>` is C++.
  if (Word == "<<<" || (Word == "<<" && Next == "<"))
    return Before != "operator";
  return llvm::is_contained({"__global__", "__device__", "__host__",
                             "__shared__", "__constant__", "__managed__"},
                            Word);
}

Scan scanText(StringRef Text) {
  Scan Found;
  const std::vector<StringRef> Words = tokensOf(Text);
  auto At = [&](size_t Index) {
    return Index < Words.size() ? Words[Index] : StringRef();
  };
  struct Branch {
    bool IsForOneMaker = false;
    bool IsConditional = false;
  };
  llvm::SmallVector<Branch> Open(1);
  DirectiveBranches Directives(Found.Directives);
  for (const auto [Index, Word] : llvm::enumerate(Words)) {
    const StringRef Before = At(Index - 1);
    const StringRef Next = At(Index + 1);
    Found.HasKernel |= Word == "__global__";
    Found.TestsForCuda |= Word == "__CUDACC__" || Word == "__NVCC__" ||
                          Word == "__HIPCC__" ||
                          (Word == "__global__" && Before == "define");
    Found.SteersHeaders |=
        Before == "#" && (Word == "define" || Word == "undef") &&
        llvm::any_of(std::array{"__CUDA_NO", "TORCH_ASSERT", "TORCH_STABLE",
                                "TORCH_TARGET", "Py_", "PYBIND11_",
                                "KOKKOS_ENABLE", "KOKKOS_IMPL", "_GLIBCXX",
                                "_USE_MATH", "NDEBUG"},
                     [&](StringRef Start) { return Next.starts_with(Start); });
    const ArrayRef<StringRef> Rest = ArrayRef(Words).drop_front(Index);
    noteDirective(Rest, Before, Directives, Found.Directives);
    Found.HasGpuCode |= startsGpuCode(Before, Word, Next) ||
                        Found.Directives.OpenAcc || Found.Directives.Target;
    if (Before == "#" && Word.starts_with("if"))
      Open.push_back({Open.back().IsForOneMaker || asksForMaker(Rest),
                      Open.back().IsConditional || !isIncludeGuard(Rest)});
    else if (Before == "#" && Word == "elif" && Open.size() > 1)
      Open.back().IsForOneMaker |= asksForMaker(Rest);
    else if (Before == "#" && Word == "endif" && Open.size() > 1)
      Open.pop_back();
    if (Before == "#" && Word == "include" && Next.size() > 2 &&
        (Next.front() == '"' || Next.front() == '<'))
      Found.Includes.push_back({Next.drop_front().drop_back().str(),
                                Next.front() == '"', Open.back().IsForOneMaker,
                                Open.back().IsConditional});
  }
  return Found;
}

bool isGpuHeader(StringRef Name) {
  static const llvm::Regex Pattern(
      "^((hip|hipcub|rocprim|cuda|cub|thrust|cooperative_groups|cutlass|ATen/"
      "cuda|c10/cuda)/"
      ".*|execution|Kokkos_.*|"
      "(cuda|cuda_[a-z0-9_]+|cooperative_groups|device_launch_parameters|mma|"
      "(cublas|cudnn|cufft|curand|cusolver|cusparse|cutensor)[A-Za-z0-9_]*|"
      "cuComplex|nccl|npp[a-z_]*|nvrtc|openacc[a-z_]*)\\.h)$");
  return Pattern.match(Name);
}

} // namespace gputidy
