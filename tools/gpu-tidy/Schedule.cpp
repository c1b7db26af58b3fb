#include "Schedule.h"
#include "Preambles.h"

using namespace llvm;

namespace gputidy {

// A run on so few files is likely to come again after an edit.
constexpr size_t FewFiles = 2;

namespace {

/// Runs some passes, none of which waits for another.
class Round {
public:
  using Receiver =
      function_ref<void(const Pass &, Expected<Record>, bool IsCached)>;

  Round(Cache &Store, const Limits &Allowed, Receiver Receive)
      : Store(Store), Tree(Store), Pool(Allowed), Receive(Receive) {}

  void run(ArrayRef<Pass> Passes, bool KeepsPreambles);

private:
  void advance(const Reader &For, const PreambleRef &Have);
  void check(const Reader &For, const PreambleRef &Base);

  Cache &Store;
  PrefixTree Tree;
  Workers Pool;
  Receiver Receive;
  /// Who waits for each preamble that is being built, by what it is built on.
  std::map<std::pair<const Prefix *, const Preamble *>,
           std::vector<const Reader *>>
      Waiting;
};

} // namespace

void Round::check(const Reader &For, const PreambleRef &Base) {
  Pool.add({[&For, Base](raw_ostream &Out) { checkFile(For, Base, Out); },
            [&For, this](Task::Output Written) {
              Receive(*For.Does,
                      Store.keep(For.Does->key(), std::move(Written)), false);
            }});
}

void Round::advance(const Reader &For, const PreambleRef &Have) {
  const Prefix *Next = PrefixTree::nextAfter(For, Have);
  if (!Next) {
    check(For, Have);
    return;
  }
  std::vector<const Reader *> &Users = Waiting[{Next, Have.get()}];
  Users.push_back(&For);
  if (Users.size() > 1)
    return;
  Pool.add(
      {[Next, Have](raw_ostream &Out) { buildPreamble(*Next, Have, Out); },
       [Next, Have, this](Task::Output Written) {
         // If it has crashed, the files find out why without it.
         const PreambleRef Built = std::make_shared<Preamble>(Preamble{
             Next,
             expectedToStdOptional(Store.keep(Next->Key, std::move(Written)))
                 .value_or(Record{}),
             Have});
         const auto Entry = Waiting.extract({Next, Have.get()});
         for (const Reader *User : Entry.mapped())
           advance(*User, Built);
       }});
}

void Round::run(ArrayRef<Pass> Passes, bool KeepsPreambles) {
  std::vector<Reader> Readers;
  for (const Pass &Next : Passes) {
    if (std::optional<Record> Cached = Store.find(Next.key()))
      Receive(Next, std::move(*Cached), true);
    else
      Readers.push_back(Tree.add(Next, KeepsPreambles));
  }
  for (const Reader &Next : reverse(Readers))
    advance(Next, Tree.findCached(Next));
  Pool.runAll();
}

static bool readsBuiltinCuda(const Record &Parsed) {
  return any_of(Parsed.Observed, [](const auto &Seen) {
    return Seen.second != 0 && Seen.first.ends_with("/builtin/gpu-tidy-base.h");
  });
}

std::vector<Outcome> runAll(ArrayRef<Job> Jobs, Cache &Store, Programs &Saved,
                            const Limits &Allowed,
                            function_ref<void(const Job &)> Finished) {
  std::vector<Outcome> Results(Jobs.size());
  std::vector<Pass> OnHost;
  std::vector<Pass> OnDevice;
  for (const Job &Work : Jobs)
    OnHost.push_back({&Work});
  auto Receive = [&](const Pass &Done, Expected<Record> Result, bool IsCached) {
    Outcome &Into = Results[Done.Of - Jobs.data()];
    Into.IsCached &= IsCached;
    Into.UsesBuiltinCuda |= Result && readsBuiltinCuda(*Result);
    FileResult Parsed =
        Result ? readResult(Result->Payload, Done.Of->File)
               : FileResult{{failure(toString(Result.takeError()))}};
    Saved.take(Done, Result ? Result->Checksum : 0, Parsed);
    Into.append(std::move(Parsed));
    // The host pass sees kernels too, all but what is under __CUDA_ARCH__.
    if (Result && Result->AsksArchitecture && Done.Of->Command.IsCuda &&
        !Done.IsForDevice)
      OnDevice.push_back({Done.Of, true});
    else
      Finished(*Done.Of);
  };
  Round(Store, Allowed, Receive).run(OnHost, Jobs.size() <= FewFiles);
  sort(OnDevice, [](const Pass &A, const Pass &B) { return A.Of < B.Of; });
  Round(Store, Allowed, Receive).run(OnDevice, Jobs.size() <= FewFiles);
  return Results;
}

} // namespace gputidy
