#include "Model/Finding.h"
#include "Model/OrderEvents.h"
#include "llvm/ADT/STLExtras.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/FormatVariadic.h"

using namespace llvm;

namespace gputidy {

Subject::Subject(Location Loc) : Key(hash_value(Loc.Number)) {}

Subject::Subject(const Site &At) : Key(hash_combine(At.Loc.Number, 0)) {
  for (const Call *Level = At.Stack; Level; Level = Level->Caller)
    Key = hash_combine(Key, Level->Loc.Number);
}

Subject::Subject(const Object &Of, Topic In)
    // One statement may allocate several arrays.
    : Key(hash_combine(In, Of.model()->Origin.Range.Begin.Number,
                       Of.model()->Origin.Loc.isValid()
                           ? Subject(Of.model()->Origin).Key
                           : Of.Address->Id)) {}

Finding &Finding::note(Location At, const Twine &Text) {
  Note Added = {At, Text.str()};
  if (At.isValid() && none_of(Notes, [&](const Note &Earlier) {
        return Earlier.Loc == At && Earlier.Message == Added.Message;
      }))
    Notes.push_back(std::move(Added));
  return *this;
}

Finding &Finding::calls(const Site &At, const Call *Until) {
  for (const Call *Level = At.Stack; !isOnStack(Level, Until);
       Level = Level->Caller)
    note(Level->Loc, Level->Callee + " is called here");
  return *this;
}

Finding &Finding::origin(const Object &Of) {
  const Object &Model = *Of.model();
  if (!Model.Allocator.empty())
    return note(Model.Origin.Loc, nameOf(Of) + " is allocated here, by " +
                                      quoted(Model.Allocator));
  if (Model.Where == Space::Unknown)
    return *this;
  return note(Model.Origin.Loc,
              nameOf(Of) + (Model.Name.empty() ? " is created here"
                                               : " is declared here"));
}

Finding &Finding::origin(const Object &Of, const KnownSpace &Memory) {
  if (!Memory.ShownBy)
    return origin(Of);
  return note(Memory.ShownBy->Loc,
              nameOf(Of) + " is used as " + describe(Memory.Is) + " here");
}

Finding &Finding::queued(const QueuedUse &Work) {
  note(Work.At.Loc,
       Twine("the ") + Work.noun() +
           (Work.What == QueuedUse::Message ? " is started here"
                                            : " is queued here") +
           (Work.Wait.empty() ? ""
                              : "; " + Work.Wait.str() + " would wait for it"));
  return calls(Work.At);
}

std::string quoted(StringRef Text) {
  SmallVector<StringRef> Words;
  SplitString(Text, Words);
  std::string Result = "'" + join(Words, " ") + "'";
  replace(Result, '[', '(');
  replace(Result, ']', ')');
  return Result;
}

std::string nameOf(const Object &Of) {
  const StringRef Name = Of.Name.empty() ? Of.model()->Name : Of.Name;
  if (!Name.empty())
    return quoted(Name);
  return Of.isBlock() || Of.Where == Space::Unknown ? "the buffer"
                                                    : "a temporary";
}

std::string grouped(uint64_t Number) { return formatv("{0:N}", Number); }

std::string counted(uint64_t Number, StringRef Unit) {
  return grouped(Number) + " " + Unit.str() + (Number == 1 ? "" : "s");
}

std::string roundedSize(uint64_t Bytes) {
  if (Bytes < 1024)
    return counted(Bytes, "byte");
  const unsigned Power = std::min(Log2_64(Bytes) / 10, 4U);
  const uint64_t Tenths = divideCeil(SaturatingMultiply(Bytes, uint64_t{10}),
                                     uint64_t{1} << (10 * Power));
  return grouped(Tenths / 10) +
         (Tenths % 10 != 0 ? "." + utostr(Tenths % 10) : "") + " " +
         " KMGT"[Power] + "iB";
}

} // namespace gputidy
