#include "Program/Archive.h"
#include "gtest/gtest.h"

namespace gputidy::ir {
namespace {

/// A Program whose one function returns its own address.
std::string saveRecursiveProgram() {
  Program Source({});
  Function &Own = Source.add(Function{.Name = "self"});
  const Expr &Address =
      Source.add(Expr{.Is = Expr::FunctionAddress, .Target = &Own});
  Own.Defined =
      &Source.add(Definition{.Code = {{Stmt::Return, {}, {&Address}}}});
  Source.Functions = {&Own};
  return save(Source, [](llvm::ArrayRef<Location>) { return SourceMap(); });
}

TEST(Archive, KeepsCycles) {
  Program Loaded({});
  const Index Top = llvm::cantFail(Loader(Loaded).load(saveRecursiveProgram()));
  ASSERT_EQ(Top.Functions.size(), 1U);
  const Function &Own = *Top.Functions[0];
  EXPECT_EQ(Own.Name, "self");
  EXPECT_EQ(Loaded.define(Own).Code[0][0]->Target, &Own);
}

TEST(Archive, RefusesEveryDamagedByte) {
  const std::string Saved = saveRecursiveProgram();
  for (size_t Index = 0; Index < Saved.size(); ++Index) {
    std::string Damaged = Saved;
    ++Damaged[Index];
    for (const std::string &Bytes : {Damaged, Saved.substr(0, Index)}) {
      Program Loaded({});
      EXPECT_EQ(toString(Loader(Loaded).load(Bytes).takeError()),
                "the saved program is damaged");
    }
  }
}

} // namespace
} // namespace gputidy::ir
