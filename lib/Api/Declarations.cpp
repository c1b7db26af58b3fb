#include "Api/Declarations.h"
#include "llvm/ADT/STLExtras.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/ADT/StringSwitch.h"
#include "llvm/Support/Regex.h"

using namespace llvm;

namespace gputidy::api {
namespace {

/// One option, and the words for the arguments of its functions.
struct Sort {
  StringLiteral Option;
  std::string Settings::*Text;
  Effect Does;
  StringLiteral Needed;
  StringLiteral Optional;
};

} // namespace

constexpr Sort Sorts[] = {
    {"Allocators", &Settings::Allocators, Effect::Allocate, "bytes",
     "out count"},
    {"Releases", &Settings::Releases, Effect::Release, "pointer", ""},
    {"Copies", &Settings::Copies, Effect::Copy, "to from bytes",
     "count kind stream"},
    {"Synchronizations", &Settings::Synchronizations, Effect::Wait, "",
     "stream event queue"},
    {"Launchers", &Settings::Launchers, Effect::RunBody, "body", "count"},
};

static Role roleNamed(StringRef Word) {
  return StringSwitch<Role>(Word)
      .Case("out", Role::Out)
      .Case("pointer", Role::Pointer)
      .Case("to", Role::To)
      .Case("from", Role::From)
      .Case("bytes", Role::Bytes)
      .Case("count", Role::Count)
      .Case("kind", Role::Kind)
      .Case("stream", Role::Stream)
      .Case("event", Role::Event)
      .Case("queue", Role::Queue)
      .Case("body", Role::Body)
      .Default(Role::Other);
}

static Error readRoles(StringRef List, const Sort &Of, Function &Row) {
  SmallVector<StringRef> Needed;
  SplitString(Of.Needed, Needed);
  SmallVector<StringRef> Allowed = Needed;
  SplitString(Of.Optional, Allowed);
  SmallVector<StringRef> Words;
  if (!List.trim().empty())
    List.split(Words, ',');
  if (Words.size() > Row.Roles.size())
    return createStringError("it has more than " + Twine(Row.Roles.size()) +
                             " arguments; leave out the last ones");
  for (const auto [Index, Word] : enumerate(Words)) {
    const Role Meant = roleNamed(Word.trim());
    if (Word.trim() != "_" && !is_contained(Allowed, Word.trim()))
      return createStringError("'" + Word.trim() + "' is not one of " +
                               join(Allowed, ", ") + " and _");
    if (Meant != Role::Other && Row.position(Meant))
      return createStringError("'" + Word.trim() + "' comes twice");
    Row.Roles[Index] = Meant;
  }
  for (const StringRef Word : Needed)
    if (!Row.position(roleNamed(Word)))
      return createStringError("it lacks the argument '" + Word + "'");
  return Error::success();
}

static Error readDeclaration(StringRef Text, const Sort &Of,
                             Declarations &Into) {
  static const Regex Form(
      R"(^(::)?([A-Za-z_][A-Za-z0-9_]*(::[A-Za-z_][A-Za-z0-9_]*)*)[[:space:]]*\(([^()]*)\)[[:space:]]*(->(.*))?$)");
  SmallVector<StringRef> Parts;
  if (!Form.match(Text, &Parts))
    return createStringError("expected 'name(arguments)'");
  const auto [Entry, IsNew] = Into.try_emplace(Parts[2], Function{"", Of.Does});
  if (!IsNew)
    return createStringError("the function is declared twice");
  Function &Row = Entry->second;
  Row.Name = Parts[2];
  Row.Kin = Family::Declared;
  Row.Where = StringSwitch<Space>(Parts[6].trim())
                  .Case("device", Space::Device)
                  .Case("managed", Space::Managed)
                  .Case("pinned", Space::Pinned)
                  .Case("host", Space::HostHeap)
                  .Default(Space::Unknown);
  if (Of.Does == Effect::Allocate && Row.Where == Space::Unknown)
    return createStringError("expected '-> device', '-> managed', '-> pinned' "
                             "or '-> host' after it");
  if (Of.Does != Effect::Allocate && !Parts[5].empty())
    return createStringError("only an allocator takes '->'");
  if (Error Invalid = readRoles(Parts[4], Of, Row))
    return Invalid;
  if (Of.Does == Effect::Copy)
    Row.Flags = Row.position(Role::Stream) ? Async : Blocks;
  return Error::success();
}

Expected<Declarations> readDeclarations(const Settings &Options) {
  Declarations All;
  for (const Sort &Of : Sorts)
    for (const StringRef Text : split(Options.*Of.Text, ';')) {
      if (Text.trim().empty())
        continue;
      if (Error Invalid = readDeclaration(Text.trim(), Of, All))
        return createStringError("invalid declaration '" + Text.trim() +
                                 "' in option '" + Of.Option +
                                 "': " + toString(std::move(Invalid)));
    }
  return All;
}

} // namespace gputidy::api
