#include "FromClang/Wrappers.h"
#include "FromClang/Callee.h"
#include "llvm/ADT/StringExtras.h"

using namespace clang;

namespace gputidy {

namespace {

enum class Parameter : uint8_t { Other, Number, Pointer, Out, Stream, Body };

} // namespace

static Parameter classify(QualType T) {
  const QualType Plain = T.getNonReferenceType();
  if (!callOperators(T).empty())
    return Parameter::Body;
  if (Plain->isIntegerType() && !Plain->isBooleanType() &&
      !Plain->isEnumeralType())
    return Parameter::Number;
  if (!Plain->isPointerType() || Plain->isFunctionPointerType())
    return Parameter::Other;
  const QualType Pointee = Plain->getPointeeType();
  if (const RecordDecl *Record = Pointee->getAsRecordDecl();
      Record && Record->getName() == "CUstream_st")
    return Parameter::Stream;
  if (Pointee->isPointerType() ||
      (T->isReferenceType() && !Plain.isConstQualified()))
    return Parameter::Out;
  // A text is a label.
  return Pointee->isCharType() && Pointee.isConstQualified()
             ? Parameter::Other
             : Parameter::Pointer;
}

std::string suggestWrapper(const FunctionDecl &F) {
  using enum Parameter;
  llvm::SmallVector<Parameter> Kinds;
  for (const ParmVarDecl *Next : F.parameters())
    Kinds.push_back(classify(Next->getType()));
  llvm::SmallVector<llvm::StringRef> Words(Kinds.size(), "_");
  // Gives a role to the first parameter of a kind that has none yet.
  auto Name = [&](Parameter Kind, llvm::StringRef Role) {
    auto *Found = llvm::find(Kinds, Kind);
    if (Found == Kinds.end())
      return;
    Words[Found - Kinds.begin()] = Role;
    *Found = Other;
  };
  auto Declare = [&](llvm::StringRef Option, llvm::StringRef Tail = "") {
    while (!Words.empty() && Words.back() == "_")
      Words.pop_back();
    return ("gpu." + Option + ": '" + plainName(F) + "(" +
            llvm::join(Words, ", ") + ")" + Tail + "'")
        .str();
  };
  auto Count = [&](Parameter Kind) { return llvm::count(Kinds, Kind); };

  if (!F.getIdentifier())
    return "";
  if (Count(Body) > 0) {
    Name(Body, "body");
    Name(Number, "count");
    return Declare("Launchers");
  }
  const bool ReturnsPointer = F.getReturnType()->isPointerType();
  if (Count(Number) > 0 && (ReturnsPointer || Count(Out) == 1)) {
    if (!ReturnsPointer)
      Name(Out, "out");
    Name(Number, "bytes");
    return Declare("Allocators", " -> device");
  }
  if (Count(Pointer) == 2 && Count(Number) == 1) {
    Name(Pointer, "to");
    Name(Pointer, "from");
    Name(Number, "bytes");
    Name(Stream, "stream");
    return Declare("Copies");
  }
  if (ReturnsPointer || Count(Out) + Count(Number) > 0 || Count(Pointer) > 1)
    return "";
  if (Count(Pointer) == 1) {
    Name(Pointer, "pointer");
    return Declare("Releases");
  }
  if (Count(Other) > 0)
    return "";
  Name(Stream, "stream");
  return Declare("Synchronizations");
}

} // namespace gputidy
