#include "Output/Gaps.h"
#include "Output/Sources.h"
#include "Output/Text.h"
#include "llvm/ADT/SetVector.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/Regex.h"

using namespace llvm;

namespace gputidy {

constexpr size_t MaxNamesShown = 3;

/// The name that the error does not know, if it is spelled as macros are.
static StringRef missingMacro(StringRef Message) {
  if (!Message.consume_front("use of undeclared identifier '") &&
      !Message.consume_front("unknown type name '"))
    return "";
  const StringRef Name = Message.split('\'').first;
  return Name.size() > 1 && Name[0] != '_' && none_of(Name, isLower) ? Name
                                                                     : "";
}

static Gap gapOf(StringRef Source, const Sources::Step &Error, Sources &Files) {
  static const Regex LineAndColumn(":[0-9]+:[0-9]+");
  const StringRef Message = StringRef(Error.Message).split('\n').first;
  Gap Result = {Source.str(), Error.FilePath, Error.FileOffset, "",
                Message.str()};
  while (LineAndColumn.match(Result.Error))
    Result.Error = LineAndColumn.sub("", Result.Error);
  Result.Why = Message;
  if (const std::string Line = condensed(Files.lineOf(Error));
      StringRef(Line).starts_with("#error")) {
    Result.Blame = Gap::Directive;
    if (!Message.starts_with("#error"))
      Result.Why = Result.Error = "#error " + Message.str();
  } else if (Message.contains("' is not found") ||
             Message.contains("' file not found")) {
    Result.Blame = Gap::Header;
  } else if (const StringRef Name = missingMacro(Message); !Name.empty()) {
    Result.Blame = Gap::Macro;
    Result.Why += (" (if your build defines this macro, use -p or add '-- -D" +
                   Name + "=...')")
                      .str();
  }
  Result.Why.insert(0, Files.placeOf(Error.FilePath, Error.FileOffset) + ": ");
  return Result;
}

static bool holds(const SkippedFunction &Function, StringRef File,
                  unsigned Offset) {
  return Function.Limit.empty() && Function.File == File &&
         Function.Begin <= Offset && Offset <= Function.End;
}

static Gap gapOf(StringRef Source, const SkippedFunction &Function,
                 ArrayRef<Gap> Errors) {
  Gap Result = {Source.str(),
                Function.File,
                Function.Offset,
                StringRef(Function.Name).trim('\'').str(),
                "",
                Gap::Limit,
                Function.Limit};
  if (!Function.Limit.empty())
    return Result;
  const auto *Own = find_if(Errors, [&](const Gap &Error) {
    return holds(Function, Error.File, Error.Offset);
  });
  // With no error of its own, it uses a declaration that has one.
  Result.Blame = Own == Errors.end() ? Gap::Inherited : Own->Blame;
  Result.Why = Own != Errors.end() ? Own->Why
               : Errors.empty()    ? "it uses code that does not parse"
                                   : Errors.front().Why;
  return Result;
}

std::vector<Gap> findGaps(StringRef Source, const FileResult &Result) {
  Sources Files;
  std::vector<Gap> Errors;
  for (const Diagnostic &Next : make_filter_range(Result.Found, isFailure)) {
    // The analysis did not start, or gave no result.
    if (Next.Message.FilePath.empty())
      return {{Source.str(), Source.str(), 0, "", "", Gap::Other,
               Next.Message.Message}};
    Errors.push_back(gapOf(Source, Next.Message, Files));
  }
  std::ranges::stable_sort(Errors, {}, &Gap::Blame);

  std::vector<Gap> All;
  copy_if(Errors, std::back_inserter(All), [&](const Gap &Error) {
    return none_of(Result.Skipped, [&](const SkippedFunction &Function) {
      return holds(Function, Error.File, Error.Offset);
    });
  });
  std::vector<SkippedFunction> Skipped = Result.Skipped;
  std::ranges::stable_sort(Skipped, {}, [](const SkippedFunction &Next) {
    return std::tie(Next.File, Next.Begin);
  });
  // A lambda goes with its function, and a template's instances count once.
  const SkippedFunction *Outer = nullptr;
  for (const SkippedFunction &Next : Skipped)
    if (!Outer || Outer->File != Next.File ||
        (Outer->Offset != Next.Offset &&
         (Next.Begin == Outer->End || !holds(*Outer, Next.File, Next.Begin)))) {
      All.push_back(gapOf(Source, Next, Errors));
      Outer = &Next;
    }
  return All;
}

static std::string listNames(ArrayRef<StringRef> Names) {
  const std::string Shown =
      "'" + join(Names.take_front(MaxNamesShown), "', '") + "'";
  return Names.size() > MaxNamesShown
             ? Shown + " and " + utostr(Names.size() - MaxNamesShown) + " more"
             : Shown;
}

std::string describeGaps(ArrayRef<Gap> Gaps) {
  const Gap &Cause = *std::ranges::min_element(Gaps, {}, &Gap::Blame);
  const std::string Name = "'" + shownPath(Cause.Source) + "'";
  if (Cause.isWholeFile())
    return Name + " is not analysed: " + Cause.Why;
  SmallSetVector<StringRef, 4> Broken;
  std::map<StringRef, SmallSetVector<StringRef, 4>> ByLimit;
  for (const Gap &Next : Gaps)
    if (!Next.Function.empty())
      (Next.Blame == Gap::Limit ? ByLimit[Next.Why] : Broken)
          .insert(Next.Function);

  SmallVector<std::string> Parts;
  if (Cause.Blame != Gap::Limit)
    append_values(Parts, Cause.Why,
                  !Broken.empty() ? "skipped " + listNames(Broken.getArrayRef())
                  : Cause.Blame <= Gap::Header ? "no function is skipped"
                                               : "skipped that declaration");
  for (const auto &[Limit, Names] : ByLimit)
    Parts.push_back("the analysis of " + listNames(Names.getArrayRef()) +
                    " stops at the limit of " + Limit.str());
  return Name + " is analysed only in part: " + join(Parts, "; ");
}

} // namespace gputidy
