#include "Device/Side.h"
#include "Device/Callee.h"
#include "Device/Clauses.h"
#include "clang/AST/ASTContext.h"
#include "clang/AST/Attr.h"
#include "clang/AST/DeclOpenACC.h"
#include "clang/AST/DeclTemplate.h"
#include "clang/Basic/SourceManager.h"
#include "clang/Lex/Lexer.h"

using namespace clang;

namespace gputidy {

template <typename Attribute> static bool isMarked(const Decl &D) {
  const auto *Found = D.getAttr<Attribute>();
  return Found && !Found->isImplicit();
}

static llvm::StringRef writtenText(const Decl &D, SourceRange Range) {
  const SourceManager &SM = D.getASTContext().getSourceManager();
  return Lexer::getSourceText(SM.getExpansionRange(Range), SM, D.getLangOpts());
}

bool isKernel(const FunctionDecl &F) { return F.hasAttr<CUDAGlobalAttr>(); }

bool isCudaDevice(const FunctionDecl &F) { return isMarked<CUDADeviceAttr>(F); }

bool isCudaDeviceOnly(const FunctionDecl &F) {
  return isKernel(F) || (isCudaDevice(F) && !isMarked<CUDAHostAttr>(F));
}

static bool isMarkedRoutine(const FunctionDecl &F) {
  // With `bind`, the device runs another function in its place.
  return llvm::any_of(F.redecls(), [](const FunctionDecl *Declaration) {
    const auto *Directive = Declaration->getAttr<OpenACCRoutineDeclAttr>();
    return Directive && !findClause<OpenACCBindClause>(Directive->Clauses);
  });
}

bool isAccRoutine(const FunctionDecl &F) {
  if (isMarkedRoutine(F))
    return true;
  if (const FunctionDecl *Pattern = F.getTemplateInstantiationPattern();
      Pattern && isMarkedRoutine(*Pattern))
    return true;
  return llvm::any_of(F.redecls(), [](const FunctionDecl *Declaration) {
    const auto *Named = Declaration->getAttr<OpenACCRoutineAnnotAttr>();
    // The range ends at the `bind` clause, if there is one.
    return Named &&
           (Named->getRange().getEnd().isInvalid() ||
            Named->getRange().getEnd() == Named->getRange().getBegin());
  });
}

bool isComputeConstruct(const Stmt &S) {
  return isa<OpenACCComputeConstruct, OpenACCCombinedConstruct>(S);
}

bool isBodyForOtherSide(const FunctionDecl &F, bool OnDevice) {
  const LangOptions &Language = F.getLangOpts();
  if (OnDevice == (Language.CUDAIsDevice != 0))
    return false;
  const llvm::StringRef Text = writtenText(F, F.getBody()->getSourceRange());
  if (Text.contains("NV_IF_") || Text.contains("NV_DISPATCH_TARGET"))
    return true;
  // In a function for both sides, a project's own macro may stand for the test.
  return Language.CUDA && (Text.contains("__CUDA_ARCH__") ||
                           (isMarked<CUDAHostAttr>(F) && isCudaDevice(F) &&
                            Text.contains("#if")));
}

std::optional<bool> targetTest(const CallExpr &Test, bool OnDevice) {
  if (Test.getNumArgs() != 1)
    return std::nullopt;
  const auto *Named =
      dyn_cast<DeclRefExpr>(Test.getArg(0)->IgnoreUnlessSpelledInSource());
  const llvm::StringRef Name = Named && Named->getDecl()->getIdentifier()
                                   ? Named->getDecl()->getName()
                                   : "";
  if (Name == "acc_device_host" || Name == "is_host")
    return !OnDevice;
  if (llvm::is_contained({"acc_device_not_host", "acc_device_nvidia",
                          "is_device", "any_device"},
                         Name))
    return OnDevice;
  return std::nullopt;
}

static std::string className(QualType T) {
  const CXXRecordDecl *Record = T.getNonReferenceType()->getAsCXXRecordDecl();
  return Record ? plainName(*Record) : "";
}

bool isExecutionPolicy(QualType T) {
  const CXXRecordDecl *Record = T.getNonReferenceType()->getAsCXXRecordDecl();
  if (!Record || !Record->hasDefinition() || !isLibrary(*Record))
    return false;
  const std::string Name = plainName(*Record);
  return llvm::StringRef(Name).ends_with("_policy") ||
         llvm::StringRef(Name).ends_with("_policy_base") ||
         llvm::any_of(Record->bases(), [](const CXXBaseSpecifier &Base) {
           return isExecutionPolicy(Base.getType());
         });
}

/// Whether the name of T, or of a template argument in it, contains Part.
static bool involves(QualType T, llvm::StringRef Part) {
  if (llvm::StringRef(className(T)).contains(Part))
    return true;
  const auto *Instance = dyn_cast_or_null<ClassTemplateSpecializationDecl>(
      T.getNonReferenceType()->getAsCXXRecordDecl());
  auto InArgument = [&](const TemplateArgument &Argument) {
    return Argument.getKind() == TemplateArgument::Type &&
           involves(Argument.getAsType(), Part);
  };
  return Instance &&
         llvm::any_of(Instance->getTemplateArgs().asArray(),
                      [&](const TemplateArgument &Argument) {
                        return Argument.getKind() == TemplateArgument::Pack
                                   ? llvm::any_of(Argument.pack_elements(),
                                                  InArgument)
                                   : InArgument(Argument);
                      });
}

bool runsOnDevice(const CallExpr &Algorithm, llvm::StringRef Name,
                  const Settings &Options) {
  const FunctionDecl *F = Algorithm.getDirectCallee();
  if (Algorithm.getNumArgs() < 2 || isa<CXXMethodDecl>(F) ||
      F->isOverloadedOperator())
    return false;
  const QualType First = Algorithm.getArg(0)->IgnoreParenImpCasts()->getType();
  if (Name.starts_with("std::"))
    return Options.stdpar() && isExecutionPolicy(First) &&
           involves(First, "::parallel_");
  if (!Name.consume_front("thrust::") || Name.starts_with("make_") ||
      llvm::is_contained({"distance", "advance", "next", "prev", "swap"}, Name))
    return false;
  if (isExecutionPolicy(First))
    return involves(First, "cuda_cub::");
  auto IsOnDevice = [](const Expr *Argument) {
    return involves(Argument->getType(), "thrust::device_ptr");
  };
  if (api::copiesAcrossSides(Name))
    return llvm::all_of(Algorithm.arguments(), [&](const Expr *Argument) {
      return IsOnDevice(Argument) || Argument->getType()->isIntegerType();
    });
  return llvm::any_of(Algorithm.arguments(), IsOnDevice) ||
         involves(First, "thrust::counting_iterator");
}

bool launchesLambda(const FunctionDecl &Launcher, QualType T) {
  const auto Bodies = callOperators(T);
  if (Bodies.empty() || !T->getAsCXXRecordDecl()->isLambda() ||
      !isCudaDevice(*Bodies[0]) || Launcher.isInStdNamespace() ||
      llvm::StringRef(plainName(Launcher)).starts_with("thrust::"))
    return false;
  if (isCudaDeviceOnly(*Bodies[0]))
    return true;
  // A lambda for both sides runs where the launcher's policy says.
  std::string Signature;
  llvm::raw_string_ostream Stream(Signature);
  Launcher.getNameForDiagnostic(Stream, Launcher.getLangOpts(), true);
  return llvm::none_of(std::array{"host", "serial", "openmp", "::threads",
                                  "seq_", "omp_", "simd_"},
                       [&](llvm::StringRef Policy) {
                         return llvm::StringRef(Signature).contains_insensitive(
                             Policy);
                       });
}

/// Outside HIP, Clang drops `__managed__`. Look for it in the text before the
/// variable's name.
static bool isManaged(const VarDecl &Variable) {
  if (!Variable.getLangOpts().CUDA)
    return false;
  const SourceManager &SM = Variable.getASTContext().getSourceManager();
  const auto [File, Offset] =
      SM.getDecomposedExpansionLoc(Variable.getLocation());
  const llvm::StringRef Before = SM.getBufferData(File).take_front(Offset);
  const size_t Start = Before.find_last_of(";{}");
  return Before.substr(Start == llvm::StringRef::npos ? 0 : Start)
             .contains("__managed__") ||
         llvm::any_of(Variable.specific_attrs<AnnotateAttr>(),
                      [](const AnnotateAttr *Mark) {
                        return Mark->getAnnotation() == "managed";
                      });
}

Space spaceOfStatic(const VarDecl &Variable) {
  if (Variable.hasAttr<CUDASharedAttr>())
    return Space::Shared;
  if (isManaged(Variable))
    return Space::Managed;
  if (isMarked<CUDADeviceAttr>(Variable) ||
      isMarked<CUDAConstantAttr>(Variable))
    return Space::DeviceGlobal;
  const auto *Owner =
      dyn_cast_or_null<FunctionDecl>(Variable.getParentFunctionOrMethod());
  return Owner && isCudaDeviceOnly(*Owner) ? Space::DeviceGlobal
                                           : Space::Global;
}

} // namespace gputidy
