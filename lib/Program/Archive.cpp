#include "Program/Archive.h"
#include "Model/Encoding.h"
#include "Program/Members.h"
#include "llvm/ADT/SetVector.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/xxhash.h"
#include <functional>

using namespace llvm;

namespace gputidy::ir {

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
    if (IsNew)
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
  Reader(StringRef Bytes, Program &Into) : Decoder(Bytes), Into(Into) {}

  template <typename T> static auto membersOf(T &Of) { return listMembers(Of); }
  void special(StringRef &Text) { Text = Into.text(text()); }
  void special(Location &Loc) { take(Loc.Number); }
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
    Nodes.push_back(Node = &New);
    Open.emplace_back([this, &New] { take(New); });
  }
  void takeNodes() {
    for (; !Open.empty(); Open.pop_front())
      Open.front()();
  }

  /// A row that this run does not have.
  StringRef Missing;

private:
  Program &Into;
  std::vector<const void *> Nodes = {nullptr};
  std::deque<std::function<void()>> Open;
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
  Out.put(Describe(Out.Locations.getArrayRef()));
  return checksumOf(Out.Bytes) + Out.Bytes;
}

Expected<SourceMap> load(StringRef Bytes, Program &Into) {
  const StringRef Contents = Bytes.substr(ChecksumBytes);
  if (Bytes.take_front(ChecksumBytes) != checksumOf(Contents))
    return createStringError("the saved program is damaged");
  Reader In(Contents, Into);
  In.take(static_cast<Index &>(Into));
  In.takeNodes();
  SourceMap Sources;
  In.take(Sources);
  if (!In.finish())
    return createStringError("the saved program is cut short");
  if (!In.Missing.empty())
    return createStringError("the saved program calls the wrapper '" +
                             In.Missing +
                             "', which the options do not declare");
  return Sources;
}

} // namespace gputidy::ir
