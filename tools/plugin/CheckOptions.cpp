#include "CheckOptions.h"
#include "Api/Declarations.h"
#include "Checks.h"
#include "clang-tidy/GlobList.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/GlobPattern.h"

using namespace llvm;

namespace gputidy {

Error readOptions(const OptionMap &Given, StringRef Check, Settings &Into) {
  for (const Option &Known : allOptions()) {
    const OptionMap::mapped_type *Best = nullptr;
    for (const std::string &Key :
         {(Check + "." + Known.Name).str(), ("gpu." + Known.Name).str(),
          Known.Name.str()})
      if (const auto Found = Given.find(Key);
          Found != Given.end() &&
          (!Best || Found->second.Priority > Best->Priority))
        Best = &Found->second;
    if (Best)
      if (Error Invalid = Known.set(Best->Value, Into))
        return Invalid;
  }
  return Error::success();
}

SmallVector<StringRef> patternsIn(StringRef Checks) {
  SmallVector<StringRef> Patterns;
  SplitString(Checks, Patterns, ", \t\r\n");
  return Patterns;
}

SmallVector<StringRef> globsIn(StringRef Exclude) {
  SmallVector<StringRef> Globs;
  SplitString(Exclude, Globs, ";\r\n");
  for (StringRef &Glob : Globs)
    Glob = Glob.trim();
  erase(Globs, "");
  return Globs;
}

std::string keepGpuChecksOn(StringRef Checks) {
  SmallVector<StringRef> Patterns = patternsIn(Checks);
  const auto Ours = std::stable_partition(
      Patterns.begin(), Patterns.end(), [](StringRef Pattern) {
        return !Pattern.ltrim('-').starts_with("gpu-");
      });
  Patterns.insert(Ours, "gpu-*");
  return join(Patterns, ",");
}

static bool namesACheck(StringRef Pattern) {
  const clang::tidy::GlobList Glob(Pattern);
  return any_of(allChecks(),
                [&](const Check &Known) { return Glob.contains(Known.Name); });
}

Error validate(const clang::tidy::ClangTidyOptions &Given) {
  const std::string Checks = Given.Checks.value_or("");
  for (StringRef Pattern : patternsIn(Checks)) {
    Pattern.consume_front("-");
    if (Pattern.starts_with("gpu-") && !namesACheck(Pattern))
      return createStringError("unknown check '" + Pattern +
                               "'; --list-checks shows the names");
  }
  for (const StringRef Key : Given.CheckOptions.keys()) {
    const auto [Owner, Name] = Key.split('.');
    if (Owner != "gpu" && !Owner.starts_with("gpu-"))
      continue;
    if ((Owner != "gpu" && !namesACheck(Owner)) ||
        none_of(allOptions(), [Name = Name](const Option &Known) {
          return Known.Name == Name;
        }))
      return createStringError("unknown option '" + Key + "'");
  }
  for (const Check &Known : allChecks()) {
    Settings Read;
    if (Error Invalid = readOptions(Given.CheckOptions, Known.Name, Read))
      return Invalid;
    if (Error Invalid = api::readDeclarations(Read).takeError())
      return Invalid;
    for (const StringRef Glob : globsIn(Read.Exclude))
      if (Error Invalid = GlobPattern::create(Glob).takeError())
        return createStringError(
            "invalid pattern '" + Glob +
            "' in option 'Exclude': " + toString(std::move(Invalid)));
  }
  return Error::success();
}

} // namespace gputidy
