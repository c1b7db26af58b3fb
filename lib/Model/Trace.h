// The result of analysing one translation unit.

#ifndef GPUTIDY_MODEL_TRACE_H
#define GPUTIDY_MODEL_TRACE_H

#include "Model/Events.h"
#include "llvm/Support/StringSaver.h"
#include <array>
#include <deque>
#include <tuple>

namespace gputidy {

/// An entry point that the analysis gave up on, part of the way through.
struct Truncation {
  SourceLocation Loc;
  std::string Function;
};

/// The events in program order, by kind, and all that they refer to.
class Trace {
  using Lists =
      std::tuple<std::vector<Allocation>, std::vector<Transfer>,
                 std::vector<EarlyRelease>, std::vector<DeviceAccess>,
                 std::vector<HeapRequest>, std::vector<HeapRelease>,
                 std::vector<LateHeapLimit>, std::vector<UncheckedUse>,
                 std::vector<DeviceAllocationSite>>;
  using Parts =
      std::tuple<std::deque<Object>, std::deque<Region>, std::deque<Route>,
                 std::deque<Loop>, std::deque<Call>, std::deque<DataType>,
                 std::deque<SizeOf>, std::deque<Scale>>;

public:
  template <typename Event> llvm::ArrayRef<Event> all() const {
    return std::get<std::vector<Event>>(Events);
  }
  template <typename Event> void record(Event E) {
    std::get<std::vector<Event>>(Events).push_back(std::move(E));
  }
  /// Gives a part of an event an address that lasts as long as the trace.
  template <typename Part> Part *keep(Part P) {
    return &std::get<std::deque<Part>>(Kept).emplace_back(std::move(P));
  }
  llvm::StringRef text(const llvm::Twine &Text) { return Strings.save(Text); }
  /// Asking questions about terms makes terms, so even a reader may add some.
  TermPool &terms() const { return Terms; }

  using Mark = std::array<size_t, std::tuple_size_v<Lists>>;
  Mark mark() const {
    return std::apply([](auto &...List) { return Mark{List.size()...}; },
                      Events);
  }
  /// Drops the events recorded since To.
  void rewind(const Mark &To) {
    size_t I = 0;
    std::apply(
        [&](auto &...List) {
          (List.erase(List.begin() + To[I++], List.end()), ...);
        },
        Events);
  }

  std::vector<Truncation> Truncations;
  /// The program asks whether the GPU can reach pageable memory.
  bool QueriesPageableAccess = false;

private:
  mutable TermPool Terms;
  llvm::BumpPtrAllocator Arena;
  llvm::UniqueStringSaver Strings{Arena};
  Parts Kept;
  Lists Events;
};

} // namespace gputidy

#endif
