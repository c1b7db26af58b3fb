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
  EXPECT_EQ(Read.Kept, (Words{"-DHOST", "-DX=1", "-DPAIR=1,2"}));
  EXPECT_EQ(Read.Family, Compiler::Nvcc);
  EXPECT_EQ(Read.Architectures, (Words{"compute_80", "compute_90"}));
  EXPECT_EQ(Read.Standard, "c++20");
  EXPECT_EQ(Read.Language, "cuda");
  EXPECT_TRUE(Read.RelocatableDeviceCode);
}

TEST(Flags, NvccLists) {
  auto MacrosOf = [](const char *Flag) { return flagsOf("nvcc", {Flag}).Kept; };
  EXPECT_EQ(MacrosOf("-DA=1,B=2"), (Words{"-DA=1", "-DB=2"}));
  EXPECT_EQ(MacrosOf("-UA,,B"), (Words{"-UA", "-UB"}));
  EXPECT_EQ(MacrosOf("-DA=\"x,y\",B"), (Words{"-DA=\"x,y\"", "-DB"}));
  EXPECT_EQ(MacrosOf("-DA=\\\"x\\\""), Words{"-DA=\"x\""});
  EXPECT_EQ(MacrosOf("-DSIZES=1,2"), Words{"-DSIZES=1,2"});
  EXPECT_EQ(MacrosOf("-DF(a,b)=a+b"), Words{"-DF(a,b)=a+b"});
}

TEST(Flags, OnlyNvccHasLists) {
  for (const char *Program : {"gcc", "clang++", "nvc++", "nvcc_wrapper", ""})
    EXPECT_EQ(flagsOf(Program, {"-DA=1,B=2"}).Kept, Words{"-DA=1,B=2"});
  EXPECT_EQ(flagsOf("", {"-DA=1,B=2"}).ForCuda->Kept,
            (Words{"-DA=1", "-DB=2"}));
  EXPECT_EQ(flagsOf("", {"-cuda", "-DA=1,B=2"}).ForCuda, nullptr);
  EXPECT_EQ(flagsOf("nvcc", {"-Xcompiler", "-DA=1\\,B"}).Kept,
            Words{"-DA=1,B"});
}

TEST(Flags, PreprocessorFlagsComeLast) {
  const Flags Read =
      flagsOf("gcc", {"-Wp,-UA,-D,B=1,-Iinc,-MD,a.d", "-Xpreprocessor", "-D",
                      "-Xpreprocessor", "C=1,2", "-DA"});
  EXPECT_EQ(Read.Kept, (Words{"-DA", "-UA", "-DB=1", "-DC=1,2"}));
  ASSERT_EQ(Read.Paths.size(), 1U);
  EXPECT_EQ(Read.Paths[0].Path, "inc");
}

TEST(Flags, Cray) {
  EXPECT_EQ(flagsOf("ftn", {"-hacc"}).OpenAcc, true);
  EXPECT_EQ(flagsOf("ftn", {"-h", "acc,noomp"}).OpenAcc, true);
  EXPECT_EQ(flagsOf("cc", {"-h", "pragma=acc"}).OpenAcc, true);
  EXPECT_EQ(flagsOf("ftn", {"-hacc", "-hnoacc"}).OpenAcc, false);
  EXPECT_EQ(flagsOf("ftn", {"-hacc_model=fast_addr"}).OpenAcc, std::nullopt);
  EXPECT_EQ(flagsOf("ftn", {"-hacc"}).Family, Compiler::Other);
}

TEST(Flags, NvhpcDefaultTarget) {
  auto TargetOf = [](const Words &All) { return flagsOf("nvc++", All).Target; };
  EXPECT_FALSE(TargetOf({"-stdpar", "-target=multicore"}).Stdpar);
  EXPECT_FALSE(TargetOf({"-target=multicore", "-acc"}).AccOffload);
  EXPECT_TRUE(TargetOf({"-stdpar", "-target=gpu"}).Stdpar);
  EXPECT_TRUE(TargetOf({"-stdpar=gpu", "-target=multicore"}).Stdpar);
  EXPECT_FALSE(TargetOf({"-acc=multicore", "-target=gpu"}).AccOffload);
  EXPECT_FALSE(TargetOf({"-target=gpu"}).Stdpar);
}

TEST(Flags, NvhpcColons) {
  EXPECT_EQ(flagsOf("nvc", {"-acc:gpu"}).OpenAcc, true);
  EXPECT_FALSE(flagsOf("nvc", {"-acc:host"}).Target.AccOffload);
  EXPECT_TRUE(flagsOf("pgcc", {"-ta:nvidia,host"}).Target.AccOffload);
  EXPECT_EQ(flagsOf("pgcc", {"-ta:tesla:cc60,managed"}).Target.Memory,
            MemoryModel::Managed);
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
