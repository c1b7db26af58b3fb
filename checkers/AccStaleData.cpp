// A read of a copy that the other side's writes have not reached.

#include "Checks.h"

namespace gputidy {

void checkAccStaleData(const Trace &Run, const Settings & /*Options*/,
                       Findings &Out) {
  for (const StaleRead &Read : Run.all<StaleRead>()) {
    const std::string Name =
        Read.Text.empty() ? nameOf(*Read.Block) : quoted(Read.Text);
    std::string Message = "device code reads " + Name;
    const char *Cause = "this clause gives it no value";
    switch (Read.Kind) {
    case StaleRead::OnDevice:
      Message += ", but the host has changed it since it was copied; add an "
                 "'update device'";
      Cause = "the host changes it here";
      break;
    case StaleRead::OnHost:
      Message = "the host reads " + Name +
                ", but device code has changed it; " +
                (Read.Dropped ? "copy it out" : "add an 'update self'");
      Cause = "device code changes it here";
      break;
    case StaleRead::NeverCopied:
      Message += " before anything has written its device copy; copy it in";
      break;
    case StaleRead::Private:
      Message += " before it has written its private copy; use 'firstprivate'";
      break;
    }
    Finding &Found = Out.add(Read.At, Message)
                         .calls(Read.At)
                         .note(Read.Cause.Loc, Cause)
                         .calls(Read.Cause, Read.At.Stack);
    if (Read.Dropped)
      Found.note(Read.Dropped->Loc,
                 "it leaves the device here without being copied");
    // A program that probes for separate memories means to see both copies.
    Found.strictIf(Run.ProbesSharedMemory && Read.Kind != StaleRead::Private);
    Found.about(Read.At.Loc).about(*Read.Block, Topic::Mapping);
  }
}

} // namespace gputidy
