#include "Machine/AccDirective.h"
#include "Machine/Lanes.h"

using namespace llvm;

namespace gputidy {

void AccDirective::waitFor(ArrayRef<Value> Numbers) {
  SmallVector<Lane> Lanes;
  for (const Value &Number : Numbers)
    if (const std::optional<NamedLane> Awaited = accQueue(M, &Number))
      Lanes.push_back(Awaited->On);
  if (Numbers.empty())
    Lanes.emplace_back();
  for (const Lane &Awaited : Lanes) {
    if (Queue)
      M.order(Awaited, Queue->On);
    else
      M.wait(Awaited);
  }
}

void AccDirective::add(const Section &Data, const DataAction &Action,
                       StringRef Clause, StringRef Text) {
  ByteCount Size = {Data.Bytes};
  Size.HasUnit = true;
  noteAccData(M, Data, Clause, {M.locate(Data.Start.T), nullptr, Text}, Size);
  Items.emplace_back(Data, Action);
}

void AccDirective::enterData() {
  mergeItems();
  for (const auto &[Data, Action] : Items)
    Table.enter(Data, Action);
  // The order of the clauses of one directive does not matter.
  for (const Section &Data : make_first_range(Items))
    if (Data.Owner && !M.contents(*Data.Owner).Acc.isAbsent())
      Table.attach(Data.Start);
}

void AccDirective::exitData(SourceLocation End) {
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

Loop::Level AccLoop::level() const {
  if (In == AccLoops::Serial || IsSeqOrAuto ||
      (In == AccLoops::Kernels && !IsIndependent))
    return Loop::Sequential;
  if (IsVectorOrWorker)
    return Loop::Thread;
  if (!IsGang)
    return HoldsParallelLoop ? Loop::Block : Loop::Thread;
  return HasOneGang ? Loop::Sequential : Loop::Block;
}

void finishReduction(Machine &M, const Section &Result) {
  M.forEachPlace(Result.Start.T, [&](Place At) {
    M.forget(At, Result.Bytes);
    M.changeUnseen(*At.In);
    // It is written on one side or both, as the table has it.
    Mapping &Acc = M.mapping(*At.In);
    Acc.OnHost.reset();
    Acc.IsBlank = false;
  });
}

} // namespace gputidy
