#include "Machine/AccDirective.h"

using namespace llvm;

namespace gputidy {

void AccDirective::waitFor(ArrayRef<Value> Numbers) {
  SmallVector<QueueId> Awaited;
  for (const Value &Number : Numbers)
    if (const std::optional<NamedQueue> Named = M.Gpu.queue(&Number))
      Awaited.push_back(Named->On);
  if (Numbers.empty())
    Awaited.push_back({QueueId::AllOnGpu});
  for (const QueueId &Next : Awaited) {
    if (Queue)
      M.Order.order(Next, Queue->On);
    else
      M.Order.wait(Next);
  }
}

void AccDirective::add(const Section &Data, const DataAction &Action,
                       StringRef Clause, StringRef Text) {
  ByteCount Size = {Data.Bytes};
  Size.HasUnit = true;
  noteAccData(M, Data, Clause, {M.Storage.locate(Data.Start.T), nullptr, Text},
              Size);
  Items.emplace_back(Data, Action);
}

void AccDirective::enterData() {
  mergeItems();
  for (const auto &[Data, Action] : Items)
    Table.enter(Data, Action);
  // The order of the clauses of one directive does not matter.
  for (const Section &Data : make_first_range(Items))
    if (Data.Owner && !M.Storage.contents(*Data.Owner).Acc.isAbsent())
      Table.attach(Data.Start);
}

void AccDirective::exitData(Location End) {
  mergeItems();
  for (auto [Data, Action] : reverse(Items)) {
    if (End.isValid() && !Queue)
      Data.At = {End, {}, Data.At.Stack};
    Table.exit(Data, Action);
  }
}

void AccDirective::update() {
  for (const auto &[Data, Action] : Items)
    Table.update(Data, Action);
}

/// Two clauses on the same data act as one.
void AccDirective::mergeItems() {
  for (const auto &[Data, Action] : std::exchange(Items, {})) {
    auto *Earlier = find_if(Items, [&](const auto &Item) {
      return Item.first.Start.T == Data.Start.T;
    });
    if (Earlier == Items.end()) {
      Items.emplace_back(Data, Action);
    } else {
      Earlier->second.CopiesIn |= Action.CopiesIn;
      Earlier->second.CopiesOut |= Action.CopiesOut;
      Earlier->second.AlwaysIn |= Action.AlwaysIn;
      Earlier->second.AlwaysOut |= Action.AlwaysOut;
    }
  }
}

} // namespace gputidy
