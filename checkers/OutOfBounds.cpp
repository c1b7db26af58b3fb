// A copy, a clause or an index that passes the end of its memory.

#include "Checks.h"
#include "Model/Bounds.h"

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
  return Who + Does + Name + " up to byte " + grouped(Use.By.End) + ", but " +
         (Use.Past == Overreach::MappedRange ? "it is mapped up to byte "
                                             : "it has only ") +
         grouped(Use.By.Limit) + Use.By.When;
}

void checkOutOfBounds(const Trace &Run, const Settings & /*Options*/,
                      Findings &Out) {
  for (const Overreach &Use : findOverreaches(Run)) {
    Finding &Found = Out.add(Use.At, message(Use)).calls(Use.At);
    if (Use.OnDevice && Use.OnDevice->In->Kind == Region::Kernel)
      Found.note(Use.OnDevice->In->At.Loc, "it is launched here");
    if (Use.Past == Overreach::MappedRange)
      Found.note(Use.OnDevice->MappedAt->Loc, "the range is mapped here");
    else
      Found.origin(*Use.Block);
    Found.about(Use.At).about(*Use.Block, Topic::Size);
  }

  for (const auto &[Copy, Read] : findShortCopies(Run))
    Out.add(Copy->At,
            quoted(Copy->Function) + " copies one element to " +
                Copy->To.name() +
                ", but more are read; multiply the size by their count")
        .calls(Copy->At)
        .note(Read.Loc, "the others are read here, with no value")
        .about(Copy->At);
}

} // namespace gputidy
