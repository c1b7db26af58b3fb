#include "Command/Project.h"
#include "Command/Paths.h"
#include "llvm/Support/FileSystem.h"
#include "llvm/Support/Path.h"
#include "llvm/Support/raw_ostream.h"
#include "gtest/gtest.h"

namespace gputidy {
namespace {

using namespace llvm;

class ProjectTest : public testing::Test {
protected:
  void SetUp() override {
    SmallString<128> Made;
    ASSERT_FALSE(sys::fs::createUniqueDirectory("project", Made));
    Root = realPath(Made);
  }
  void TearDown() override { EXPECT_FALSE(sys::fs::remove_directories(Root)); }

  std::string write(StringRef Name, StringRef Text) {
    const std::string Path = (Root + "/" + Name).str();
    EXPECT_FALSE(sys::fs::create_directories(sys::path::parent_path(Path)));
    cantFail(writeToOutput(Path, [&](raw_ostream &Out) {
      Out << Text;
      return Error::success();
    }));
    return Path;
  }
  Guess guess(StringRef Text) {
    return Project(Root).guess(write("src/main.cpp", Text));
  }

  std::string Root;
};

TEST_F(ProjectTest, SaysWhatItChose) {
  write("a/config.h", "int a;");
  write("a/first.h", "");
  write("b/config.h", "int b;");
  write("b/c/config.h", "int b;");
  write("a/same.h", "int same;");
  write("b/same.h", "int same;");
  EXPECT_EQ(guess("#include \"first.h\"\n#include \"config.h\"\n"
                  "#include \"config.h\"\n#include <same.h>\n")
                .Choices,
            std::vector<std::string>{
                "'config.h' matches 3 files; took 'a/config.h'. Name its "
                "folder with -I to choose"});
  write("src/config.h", "");
  EXPECT_TRUE(guess("#include \"config.h\"\n").Choices.empty());
}

TEST_F(ProjectTest, FindsGpuCode) {
  write("include/kernels.h", "__device__ int one();");
  for (const char *Text :
       {"#  pragma /**/ acc parallel", "_Pragma(\"acc kernels\")",
        "k<<<1, 1>>>();", "k << <1, 1 >> >();", "#include <thrust/sort.h>",
        "#include \"cuda_runtime.h\"", "#include <cublas_v2.h>",
        "#include <openacc.h>", "# include /**/ <execution>",
        "#include \"kernels.h\""})
    EXPECT_TRUE(guess(Text).UsesGpu) << Text;
}

TEST_F(ProjectTest, ProseIsNoGpuCode) {
  write("src/cuda_shim.h", "int none;");
  for (const char *Text :
       {"// #pragma acc parallel", "/*\n#include <cuda.h>\n*/",
        "puts(\"k<<<1, 1>>>\");", "auto s = R\"(\n__global__ void k();\n)\";",
        "friend A operator<< <T>(A, B);", "#pragma omp parallel",
        "#include <curl/curl.h>", "#include \"cuda_shim.h\""})
    EXPECT_FALSE(guess(Text).UsesGpu) << Text;
}

} // namespace
} // namespace gputidy
