#include "Api/Declarations.h"
#include "gtest/gtest.h"

namespace gputidy {
namespace {

TEST(Declarations, NamesOutliveTheTable) {
  Settings Options;
  Options.Allocators = "Pool::get(bytes) -> device";
  const llvm::StringRef Name =
      cantFail(api::readDeclarations(Options)).at("Pool::get").Name;
  ASSERT_EQ(static_cast<const void *>(Name.begin()), Options.Allocators.data());
  EXPECT_EQ(Name.str(), "Pool::get");
}

} // namespace
} // namespace gputidy
