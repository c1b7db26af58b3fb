// nvcc and GCC let C++ code point to rows of run-time length, as in
// `double (*rows)[n] = (double (*)[n])flat`. To Clang, no two such types are
// the same. So what such a pointer is given gets a cast to its very type.

#ifndef GPUTIDY_PARSE_ARRAYPOINTERS_H
#define GPUTIDY_PARSE_ARRAYPOINTERS_H

#include "clang/Lex/Token.h"
#include "llvm/ADT/DenseMap.h"
#include <vector>

namespace clang {
class Sema;
} // namespace clang

namespace gputidy {

/// It goes by tokens, since a method's are all read before any is parsed.
class ArrayPointers {
public:
  /// To be called for each token. Gives those to insert after it.
  std::vector<clang::Token> follow(const clang::Token &Next,
                                   clang::Sema &Names);

private:
  const clang::IdentifierInfo *declared(clang::Sema &Names,
                                        bool HasValue) const;
  const clang::IdentifierInfo *assigned() const;

  /// The tokens since the last semicolon or brace.
  std::vector<clang::Token> Statement;
  /// The pointers in scope, with how many braces are open at each.
  llvm::SmallDenseMap<const clang::IdentifierInfo *, int> Known;
  int Depth = 0;
};

} // namespace gputidy

#endif
