#include "Command/Flags.h"
#include "gtest/gtest.h"

namespace gputidy {
namespace {

using Words = std::vector<std::string>;

Flags flagsOf(llvm::StringRef Program, const Words &Arguments) {
  return llvm::cantFail(readFlags(Program, Arguments, "/"));
}

TEST(Flags, NvccSpellings) {
  const Flags Read =
      flagsOf("/opt/bin/nvcc", {"-forward-unknown-to-host-compiler",
                                "-Ia,b",
                                "--include-path=c",
                                "-isystem=d",
                                "--define-macro",
                                "X=1",
                                "-DPAIR=1\\,2",
                                "-Xcompiler",
                                "-fPIC,-DHOST",
                                "-Xptxas",
                                "-DNOT",
                                "-gencode",
                                "arch=compute_80,code=sm_80",
                                "--generate-code=arch=compute_90,code=[sm_90a]",
                                "-rdc=true",
                                "--std",
                                "c++20",
                                "-x",
                                "cu",
                                "-c",
                                "a.cu",
                                "-o",
                                "-Dout.o"});
  Words Paths;
  for (const auto &[Flag, Path] : Read.Paths)
    Paths.push_back(Flag.str() + Path);
  EXPECT_EQ(Paths, (Words{"-Ia", "-Ib", "-Ic", "-isystemd"}));
  EXPECT_EQ(Read.Kept, (Words{"-DX=1", "-DPAIR=1,2", "-DHOST"}));
  EXPECT_EQ(Read.Family, Compiler::Nvcc);
  EXPECT_EQ(Read.Architecture, 90U);
  EXPECT_EQ(Read.Standard, "c++20");
  EXPECT_EQ(Read.Language, "cuda");
  EXPECT_TRUE(Read.RelocatableDeviceCode);
}

TEST(Flags, NvhpcTargets) {
  EXPECT_TRUE(flagsOf("nvc++", {"-stdpar"}).Target.Stdpar);
  EXPECT_FALSE(flagsOf("nvc++", {"-stdpar=multicore"}).Target.Stdpar);
  EXPECT_FALSE(flagsOf("nvc", {"-acc=multicore"}).Target.AccOffload);
  EXPECT_TRUE(flagsOf("nvc", {"-acc=gpu,host"}).Target.AccOffload);
  EXPECT_EQ(flagsOf("mpic++", {"-acc"}).Family, Compiler::Nvhpc);
}

TEST(Flags, MemoryModel) {
  auto ModelOf = [](const char *Flag) {
    return flagsOf("nvc++", {Flag}).Target.Memory;
  };
  EXPECT_EQ(ModelOf("-gpu=cc80,managed"), MemoryModel::Managed);
  EXPECT_EQ(ModelOf("-ta=tesla:managed"), MemoryModel::Managed);
  EXPECT_EQ(ModelOf("-gpu=mem:unified:nomanagedalloc"), MemoryModel::Unified);
  EXPECT_EQ(ModelOf("-gpu=mem:separate"), MemoryModel::Separate);
  EXPECT_EQ(ModelOf("-gpu=pinned"), std::nullopt);
}

TEST(Flags, NothingThatLoadsCodeIsKept) {
  EXPECT_EQ(flagsOf("clang++", {"-Xclang", "-load", "-Xclang", "a.so",
                                "-fplugin=b.so", "-B/bin", "-DA", "-I"})
                .Kept,
            Words{"-DA"});
}

TEST(Flags, Launchers) {
  EXPECT_EQ(skipLaunchers(Words{"env", "A=1", "/usr/bin/ccache", "nvcc", "-c"}),
            3U);
  EXPECT_EQ(skipLaunchers(Words{"/opt/a=b/nvcc"}), 0U);
}

} // namespace
} // namespace gputidy
