#include "Program/Archive.h"
#include "Model/Encoding.h"
#include "Program/Members.h"
#include "llvm/ADT/SetVector.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/ADT/StringSwitch.h"
#include "llvm/Support/FormatVariadic.h"
#include "llvm/Support/xxhash.h"
#include <functional>

using namespace llvm;

namespace gputidy::ir {

/// What a type has in common with the same type of another file; empty if no
/// other file can have it.
static std::string identityOf(const DataType &T) {
  // Fortran's numbers are C's.
  StringRef Name = StringSwitch<StringRef>(T.Name)
                       .Case("real(4)", "float")
                       .Case("real(8)", "double")
                       .Case("integer(4)", "int")
                       .Case("integer(8)", "long")
                       .Default(T.Name);
  if (Name.contains("(anonymous") || Name.contains("(unnamed") ||
      Name.contains("(lambda"))
    return "";
  std::string Identity = formatv("{0} {1} {2} {3}", Name, to_underlying(T.Kind),
                                 T.Size, T.Inner ? T.Inner->Size : 0);
  for (const Field &Member : T.Fields)
    Identity +=
        formatv(" {0} {1} {2}", Member.Name, Member.Offset, Member.Type->Name);
  return Identity;
}

namespace {

template <typename T>
concept IsRow = is_one_of<T, api::Function, api::Class>::value;

/// A pointer is written as the number of its node. The node's members follow
/// later, in the order in which the nodes were first met, so that no chain of
/// pointers makes a deep recursion.
class Writer : public Encoder<Writer> {
public:
  explicit Writer(const Program &Source) : Source(Source) {}

  template <typename T> static auto membersOf(T &Of) { return listMembers(Of); }
  void special(const std::same_as<Location> auto &Loc) {
    put(Loc.Number);
    if (Loc.isValid())
      Locations.insert(Loc);
  }
  void special(const std::same_as<Site> auto &At) {
    put(At.Loc);
    put(At.Range);
  }
  template <IsRow T> void special(const T *Row) {
    put(Row ? StringRef(Row->Name) : "");
    put(Row && static_cast<const void *>(Row) == Source.wrapper(Row->Name));
  }
  template <typename T>
    requires(!IsRow<T>)
  void special(const T *Node) {
    const auto [Entry, IsNew] = Numbers.try_emplace(Node, Numbers.size());
    put(Entry->second);
    if (!IsNew)
      return;
    if constexpr (std::is_same_v<T, DataType>)
      put(identityOf(*Node));
    Open.emplace_back([this, Node] { put(*Node); });
  }
  void putNodes() {
    for (; !Open.empty(); Open.pop_front())
      Open.front()();
  }

  SetVector<Location> Locations;

private:
  const Program &Source;
  DenseMap<const void *, size_t> Numbers = {{nullptr, 0}};
  std::deque<std::function<void()>> Open;
};

class Reader : public Decoder<Reader> {
public:
  Reader(StringRef Bytes, Program &Into,
         const StringMap<const DataType *> &Known)
      : Decoder(Bytes), Into(Into), Known(Known) {}

  template <typename T> static auto membersOf(T &Of) { return listMembers(Of); }
  void special(StringRef &Text) { Text = Into.text(text()); }
  void special(Location &Loc) {
    take(Loc.Number);
    renumber(Loc);
  }
  void renumber(Location &Loc) const {
    const auto After = partition_point(
        Starts, [&](const auto &Start) { return !(Loc < Start.first); });
    if (Loc.isValid() && After != Starts.begin())
      Loc.Number += After[-1].second.Number - After[-1].first.Number;
  }
  void special(Site &At) {
    take(At.Loc);
    take(At.Range);
  }
  template <IsRow T> void special(const T *&Row) {
    const StringRef Name = text();
    const bool IsWrapper = number() != 0;
    if constexpr (std::is_same_v<T, api::Class>)
      Row = api::findClass(Name);
    else if (!Name.empty())
      Row = IsWrapper ? Into.wrapper(Name) : api::findFunction(Name);
    if (!Row && !Name.empty())
      Missing = Name;
  }
  template <typename T>
    requires(!IsRow<T>)
  void special(const T *&Node) {
    const auto Number = static_cast<size_t>(number());
    if (Number < Nodes.size()) {
      Node = static_cast<const T *>(Nodes[Number]);
      return;
    }
    T &New = Into.add(T{});
    Node = &New;
    if constexpr (std::is_same_v<T, DataType>)
      Node = &unite(text(), New);
    Nodes.push_back(Node);
    Open.emplace_back([this, &New] { take(New); });
  }
  void takeNodes() {
    for (; !Open.empty(); Open.pop_front())
      Open.front()();
  }

  /// A row that this run does not have.
  StringRef Missing;
  /// The saved and the new number of each part of the sources.
  std::vector<std::pair<Location, Location>> Starts;
  /// The file's own types. Two of them stay two, however alike.
  StringMap<const DataType *> Layouts;

private:
  const DataType &unite(StringRef Identity, const DataType &New) {
    if (Identity.empty() || !Layouts.try_emplace(Identity, &New).second)
      return New;
    const DataType *Earlier = Known.lookup(Identity);
    return Earlier ? *Earlier : New;
  }

  Program &Into;
  const StringMap<const DataType *> &Known;
  std::vector<const void *> Nodes = {nullptr};
  std::deque<std::function<void()>> Open;
};

struct PlainWriter : Encoder<PlainWriter> {
  template <typename T> static auto membersOf(T &Of) { return listMembers(Of); }
};

struct PlainReader : Decoder<PlainReader> {
  explicit PlainReader(StringRef Bytes) : Decoder(Bytes) {}
  template <typename T> static auto membersOf(T &Of) { return listMembers(Of); }
};

} // namespace

constexpr size_t ChecksumBytes = 16;

static std::string checksumOf(StringRef Bytes) {
  return utohexstr(xxh3_64bits(Bytes), /*LowerCase=*/true, ChecksumBytes);
}

std::string save(Program &Source,
                 function_ref<SourceMap(ArrayRef<Location>)> Describe) {
  Source.complete();
  Writer Out(Source);
  Out.put(static_cast<const Index &>(Source));
  Out.putNodes();
  Writer Head(Source);
  Head.put(Describe(Out.Locations.getArrayRef()));
  Head.Bytes += Out.Bytes;
  return checksumOf(Head.Bytes) + Head.Bytes;
}

std::string save(const Summary &Of) {
  PlainWriter Out;
  Out.put(Of);
  return Out.Bytes;
}

std::optional<Summary> loadSummary(StringRef Bytes) {
  PlainReader In(Bytes);
  Summary Result;
  In.take(Result);
  return In.finish() ? std::optional(std::move(Result)) : std::nullopt;
}

Expected<Index> Loader::load(StringRef Bytes) {
  const StringRef Contents = Bytes.substr(ChecksumBytes);
  if (Bytes.take_front(ChecksumBytes) != checksumOf(Contents))
    return createStringError("the saved program is damaged");
  Reader In(Contents, Into, Layouts);
  SourceMap Parts;
  In.take(Parts);
  uint64_t Next = End.Number;
  for (const SourcePart &Part : Parts) {
    In.Starts.emplace_back(Part.First, Location{static_cast<uint32_t>(Next)});
    Next += Part.Size + 1;
  }
  Index Top;
  In.take(Top);
  In.takeNodes();
  if (!In.finish())
    return createStringError("the saved program is cut short");
  if (!isUInt<31>(Next))
    return createStringError("the linked files have more than 2 GB of source");
  if (!In.Missing.empty())
    return createStringError("the saved program calls the wrapper '" +
                             In.Missing +
                             "', which the options do not declare");

  for (SourcePart &Part : Parts) {
    for (Location *Loc : {&Part.First, &Part.IncludedAt, &Part.SpelledAt,
                          &Part.ExpandedAt.Begin, &Part.ExpandedAt.End})
      In.renumber(*Loc);
    Part.IsMainFile &= End.Number == 1;
    Sources.push_back(std::move(Part));
  }
  End.Number = Next;
  for (const auto &[Identity, Layout] : In.Layouts)
    Layouts.try_emplace(Identity, Layout).first->second->HasOtherName |=
        Layout->HasOtherName;
  return Top;
}

} // namespace gputidy::ir
