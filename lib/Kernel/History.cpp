#include "Kernel/History.h"
#include "Model/Question.h"
#include "Model/Threads.h"
#include "Model/Trials.h"

using namespace llvm;

namespace gputidy {

static Histories gather(const Trace &Run) {
  Histories All;
  for (const Transfer &Copy : Run.all<Transfer>())
    for (const Buffer *End : Copy.ends())
      if (End->Start)
        All[End->Start.In].push_back(
            {Copy.Time, End == &Copy.To, Copy.extentOf(*End), &Copy});
  for (const DeviceAccess &Access : Run.all<DeviceAccess>())
    All[Access.Where.In].push_back({Access.Time, Access.Stored != nullptr,
                                    Access.extent(), nullptr, &Access});
  for (const HostAccess &Access : Run.all<HostAccess>())
    All[Access.In].push_back({Access.Time, Access.Writes, Access.Covered,
                              nullptr, nullptr, &Access});
  for (std::vector<Deed> &Own : make_second_range(All))
    std::ranges::stable_sort(Own, {}, &Deed::Time);
  return All;
}

const Histories &historiesOf(const Trace &Run) { return Run.derived(gather); }

bool covers(const Extent &Covered, const Valuation &Sizes, int64_t Byte) {
  const Search Iterations(Covered, nullptr);
  if (!Iterations.IsPossible)
    return false;
  Valuation Values = Sizes;
  Values.insert_range(Iterations.strides());
  return Iterations.reaches(std::move(Values), Byte);
}

static bool mayCover(const Trace &Run, const Deed &Write,
                     const Valuation &Sizes, int64_t Byte) {
  const Extent &Covered = Write.Covered;
  TermPool &Terms = Run.terms();
  const ValuesOf Given = {Sizes};
  Question Is(Terms, Question::Possible, Given);
  Is.enter(Covered.Repeats);
  Is.enter(Covered.Within);
  // What the host has tested on its way says nothing of which bytes it is.
  for (const Term *Fact : Covered.Known.latest())
    if (any_of(leavesOf(Fact), [&](const Term *Leaf) {
          return isCounter(Leaf, Covered.Within) ||
                 isCounter(Leaf, Covered.Repeats);
        }))
      Is.require(Is(Fact));
  const Term *Begin = Is(Covered.Begin);
  Is.require(Terms.less(Begin, Terms.constant(Byte + 1)));
  if (Covered.Bytes)
    Is.require(
        Terms.less(Terms.constant(Byte), Terms.add(Begin, Is(Covered.Bytes))));
  return Is.ask(Run.solver(), Write.site().Loc).Is != Answer::No;
}

std::optional<Hole>
findHole(const Trace &Run, const Deed &Read, const Term *Size,
         ArrayRef<const Deed *> Writes,
         function_ref<bool(const Valuation &, int64_t)> Accepts) {
  const Extent &Covered = Read.Covered;
  if (!Size || !Covered.Bytes)
    return std::nullopt;
  const Search Iterations(Covered, nullptr);
  const Leaves Unknowns = leavesOf(Size);
  if (!Iterations.IsPossible || Unknowns.size() > MaxUnknowns ||
      !all_of(Iterations.Unknowns,
              [&](const Term *Next) { return Unknowns.contains(Next); }))
    return std::nullopt;
  std::optional<Hole> First;
  for (const Valuation &Sizes :
       trials(Unknowns, Covered.Known, true, [&](const Valuation &Values) {
         return Iterations.allows(Values);
       })) {
    SmallVector<Hole, 0> Candidates;
    Iterations.explore(Sizes, [&](const Valuation &Now) {
      const int64_t Begin = valueOf(Covered.Begin, Now).value_or(-1);
      const int64_t Bytes = valueOf(Covered.Bytes, Now).value_or(0);
      // The last bytes of a struct may be padding.
      const int64_t Byte = Read.Copy ? Begin + Bytes - 1 : Begin;
      if (Begin >= 0 && Bytes > 0 && Byte < valueOf(Size, Sizes) &&
          none_of(
              Candidates,
              [&](const Hole &Other) { return Other.Byte == Byte; }))
        Candidates.push_back({Byte, Now, ""});
    });
    erase_if(Candidates, [&](const Hole &Next) {
      return any_of(Writes,
                    [&](const Deed *Write) {
                      return covers(Write->Covered, Sizes, Next.Byte);
                    }) ||
             (Accepts && !Accepts(Sizes, Next.Byte));
    });
    // With two rows or so, there is no inside to tell from the border.
    const bool IsTiny =
        any_of(Sizes, [](const auto &Next) { return Next.second <= 2; });
    const auto *Found = find_if(Candidates, [&](const Hole &Next) {
      return none_of(Writes, [&](const Deed *Write) {
        return mayCover(Run, *Write, Sizes, Next.Byte);
      });
    });
    if (Found == Candidates.end() && !(IsTiny && First))
      return std::nullopt;
    if (!First) {
      First = *Found;
      First->When = describeTrial(Unknowns, Sizes);
    }
  }
  return First;
}

} // namespace gputidy
