// A copy, a clause or an index that passes an end of its memory.

#include "Checks.h"
#include "Kernel/BlockFaults.h"
#include "Kernel/Code.h"
#include "Kernel/Unwritten.h"
#include "Kernel/Wording.h"
#include "Model/Bounds.h"
#include "Model/Dimensions.h"
#include "Model/Unguarded.h"

namespace gputidy {

static std::string message(const Overreach &Use) {
  std::string Who = Use.OnDevice ? Use.OnDevice->In->Name.str() : "the host";
  if (Use.Copy)
    Who = quoted(Use.Copy->Function);
  const char *Does = Use.Writes ? " writes " : " reads ";
  if (Use.Copy && Use.Copy->IsAccData)
    Does = " covers ";
  const std::string Name =
      Use.Text.empty() ? nameOf(*Use.Block) : quoted(Use.Text);
  if (Use.By.End < 0)
    return Who + Does + Name + " from " + counted(-Use.By.End, "byte") +
           (Use.Past == Overreach::MappedRange ? " before its mapped part"
                                               : " before its start") +
           Use.By.When;
  return Who + Does + Name + " up to byte " + grouped(Use.By.End) + ", but " +
         (Use.Past == Overreach::MappedRange ? "it is mapped up to byte "
                                             : "it has only ") +
         grouped(Use.By.Limit) + Use.By.When;
}

/// As in "element 1,000 of 1,000".
static std::string describePlace(const Overrun &By, int64_t Size) {
  return describeElement(By.End < 0 ? By.End : By.End - Size, Size) + " of " +
         grouped(By.Limit / ((By.End % Size == 0) ? Size : 1));
}

/// Whether device code only takes an element's address, or a row, and tests the
/// index before it goes there.
static bool isGuardedLater(const Trace &Run, const ElementAccess &Use) {
  if (!Use.Array || !Use.Array->IsArray)
    return false;
  const auto &All = deviceCodeOf(Run);
  const auto *Code = All.find(Use.In);
  if (Code == All.end())
    return false;
  const Variance OfIndex = Use.Covered.Begin->Varies;
  const auto Accesses = Code->second.Accesses.lookup(Use.Array);
  return !Accesses.empty() &&
         llvm::all_of(Accesses, [&](const DeviceAccess *Next) {
           return llvm::any_of(
               Next->Known.since(Use.Covered.Known), [&](const Term *Guard) {
                 return (Guard->Varies & OfIndex & AnyDimension) != 0;
               });
         });
}

static void checkElements(const Trace &Run, Findings &Out) {
  llvm::DenseSet<const Object *> Reported;
  for (const ElementAccess &Use : Run.all<ElementAccess>()) {
    if (Reported.contains(Use.Array) || (!Use.In && !Use.Array->ServesGpu))
      continue;
    const Asker Solves = {&Run.solver(), Use.At.Loc};
    std::optional<Overrun> By = overrun(Use.Covered, Use.Size, false, Solves);
    if (!By)
      By = underrun(Use.Covered, Use.Size, Solves);
    if (!By)
      By = hasWrongDimension(Run, Use);
    if (!By || Use.Element->Size == 0 || isGuardedLater(Run, Use))
      continue;
    const auto Size = static_cast<int64_t>(Use.Element->Size);
    Finding &Found = Out.add(
        Use.At,
        (Use.In ? Use.In->Name : "the host") + " uses " +
            describeElement(llvm::divideFloorSigned(
                                By->End < 0 ? By->End : By->End - 1, Size) *
                                Size,
                            Size) +
            " of " + quoted(Use.Text) + ", which has " +
            counted(By->Limit / Size, "element") +
            (Use.Axis ? " in dimension " + std::to_string(*Use.Axis) : "") +
            By->When);
    (Use.In ? addLaunch(Found, Use.At, *Use.In) : Found.calls(Use.At))
        .about(Use.At)
        .explains(Use.At.Loc);
    if (Use.Axis && Use.Array)
      Found.about(*Use.Array, Topic::Size);
    if (Use.Array && Reported.insert(Use.Array).second)
      Found.origin(*Use.Array);
  }
}

static void checkGuards(const Trace &Run, Findings &Out) {
  for (const auto &[Access, Count, IsOffByOne] : findUnguarded(Run)) {
    const std::optional<std::string> Name = Count->spelling();
    const std::string Where =
        IsOffByOne ? " in one thread more than the grid is made for; the guard "
                     "must stop the thread whose index is " +
                         (Name ? quoted(*Name) : "the count")
                   : " in all threads of a grid that is rounded up; add a "
                     "guard for those past " +
                         (Name ? quoted(*Name) : "the end");
    addLaunch(
        Out.add(Access->At, Access->In->Name +
                                (Access->Stored ? " writes " : " reads ") +
                                nameOf(*Access) + Where),
        Access->At, *Access->In)
        .about(Access->At);
  }
}

static void checkSharedArrays(const Trace &Run, Findings &Out) {
  for (const BlockFault &Fault : findBlockFaults(Run))
    if (Fault.Is == BlockFault::Stray)
      addLaunch(
          Out.add(Fault.Access->At,
                  Fault.describe(Fault.Thread) +
                      (Fault.Access->Stored ? " writes " : " reads ") +
                      describeElement(Fault.Offset, Fault.Access->Size) +
                      " of " + nameOf(*Fault.Access) + ", which is " +
                      (Fault.Offset < 0 ? "before its start" : "past its end") +
                      Fault.When),
          Fault.Access->At, *Fault.In)
          .origin(*Fault.Target)
          .about(*Fault.Target, Topic::Size);
}

static void checkShortCopies(const Trace &Run, Findings &Out) {
  for (const auto &[Copy, Read] : findShortCopies(Run))
    Out.add(Copy->At,
            quoted(Copy->Function) + " copies one element to " +
                Copy->To.name() +
                ", but more are read; multiply the size by their count")
        .calls(Copy->At)
        .note(Read.Loc, "the others are read here, with no value")
        .about(Copy->At);
  for (const auto &[Copy, Read, Part] : findShortDownloads(Run))
    Out.add(Copy->At,
            quoted(Copy->Function) + " stops short of " +
                describeElement(Part.Byte,
                                Read->Covered.Bytes->constant().value_or(0)) +
                " of " + Copy->From->name() + ", which the host then reads" +
                Part.When)
        .calls(Copy->At)
        .note(Read->site().Loc,
              "it is read here, with no value from the device")
        .about(Copy->At);
  for (const auto &[Copy, Read, Block] : findUnterminated(Run))
    Out.add(
           Copy->At,
           quoted(Copy->Function) +
               " copies the string without its terminator; add 1 to its length")
        .calls(Copy->At)
        .note(Read->site().Loc,
              "this looks for the terminator, and reads past the end")
        .origin(*Block)
        .about(Copy->At);
}

void checkOutOfBounds(const Trace &Run, const Settings & /*Options*/,
                      Findings &Out) {
  checkElements(Run, Out);
  for (const Overreach &Use : findOverreaches(Run)) {
    Finding &Found = Out.add(Use.At, message(Use)).calls(Use.At);
    if (Use.OnDevice && Use.OnDevice->In->Kind == Region::Kernel)
      Found.note(
          Use.OnDevice->In->At.Loc,
          "it is launched here, and " +
              describeThread(*Use.OnDevice->In, nullptr, Use.By.Counters) +
              " uses " + describePlace(Use.By, Use.OnDevice->Size));
    if (Use.Past == Overreach::MappedRange)
      Found.note(Use.OnDevice->MappedAt->Loc, "the range is mapped here");
    else
      Found.origin(*Use.Block);
    Found.about(Use.At).about(*Use.Block, Topic::Size);
  }
  checkGuards(Run, Out);
  checkSharedArrays(Run, Out);
  checkShortCopies(Run, Out);
  for (const auto &[Given, Access] : findForeignUses(Run))
    if (Given->MayHaveGaps)
      Out.add(Given->At, "nothing checks that " + nameOf(*Given->Block) +
                             " is contiguous, as " + Access->In->Name +
                             " takes it to be")
          .calls(Given->At)
          .strictIf(true);
}

} // namespace gputidy
