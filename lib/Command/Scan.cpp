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

static bool startsGpuCode(StringRef Before, StringRef Word, StringRef Next,
                          StringRef Third) {
  if (Word == "pragma")
    return Before == "#" && Next == "acc";
  if (Word == "_Pragma")
    return Third.ltrim("\" ").starts_with("acc ");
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
  for (const auto [Index, Word] : llvm::enumerate(Words)) {
    const StringRef Before = At(Index - 1);
    const StringRef Next = At(Index + 1);
    Found.HasKernel |= Word == "__global__";
    Found.TestsForCuda |= Word == "__CUDACC__" || Word == "__NVCC__" ||
                          (Word == "__global__" && Before == "define");
    Found.SteersHeaders |=
        Before == "#" && (Word == "define" || Word == "undef") &&
        llvm::any_of(std::array{"__CUDA_NO", "TORCH_ASSERT", "TORCH_STABLE",
                                "TORCH_TARGET", "Py_", "PYBIND11_",
                                "KOKKOS_ENABLE", "KOKKOS_IMPL", "_GLIBCXX",
                                "_USE_MATH", "NDEBUG"},
                     [&](StringRef Start) { return Next.starts_with(Start); });
    Found.HasGpuCode |= startsGpuCode(Before, Word, Next, At(Index + 2));
    if (Before == "#" && Word == "include" && Next.size() > 2 &&
        (Next.front() == '"' || Next.front() == '<'))
      Found.Includes.push_back(
          {Next.drop_front().drop_back().str(), Next.front() == '"'});
  }
  return Found;
}

bool isGpuHeader(StringRef Name) {
  static const llvm::Regex Pattern(
      "^((cuda|cub|thrust|cooperative_groups|cutlass|ATen/cuda|c10/cuda)/"
      ".*|execution|Kokkos_.*|"
      "(cuda|cuda_[a-z0-9_]+|cooperative_groups|device_launch_parameters|mma|"
      "(cublas|cudnn|cufft|curand|cusolver|cusparse|cutensor)[A-Za-z0-9_]*|"
      "cuComplex|nccl|npp[a-z_]*|nvrtc|openacc[a-z_]*)\\.h)$");
  return Pattern.match(Name);
}

} // namespace gputidy
