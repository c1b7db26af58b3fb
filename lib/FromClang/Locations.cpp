#include "FromClang/Locations.h"
#include "clang/Basic/FileManager.h"
#include "clang/Basic/SourceManager.h"
#include "llvm/ADT/SetVector.h"
#include "llvm/Support/FileSystem.h"

using namespace clang;

namespace gputidy {

static ir::SourcePart describe(const SourceManager &SM, FileID Id) {
  const SrcMgr::SLocEntry &Entry = SM.getSLocEntry(Id);
  ir::SourcePart Part = {locationOf(SM.getComposedLoc(Id, 0)),
                         SM.getFileIDSize(Id)};
  if (Entry.isExpansion()) {
    const SrcMgr::ExpansionInfo &Use = Entry.getExpansion();
    Part.SpelledAt = locationOf(Use.getSpellingLoc());
    Part.ExpandedAt = {locationOf(Use.getExpansionLocStart()),
                       Use.isMacroArgExpansion()
                           ? Location()
                           : locationOf(Use.getExpansionLocEnd())};
    Part.EndsAtToken = Use.isExpansionTokenRange();
    return Part;
  }
  const OptionalFileEntryRef File = SM.getFileEntryRefForID(Id);
  Part.File =
      File ? File->getName() : SM.getBufferName(SM.getLocForStartOfFile(Id));
  if (!File || SM.isFileOverridden(*File) || !llvm::sys::fs::exists(Part.File))
    Part.Text = SM.getBufferData(Id);
  Part.IncludedAt = locationOf(Entry.getFile().getIncludeLoc());
  Part.IsMainFile = Id == SM.getMainFileID();
  Part.IsSystem = SM.isInSystemHeader(SM.getLocForEndOfFile(Id));
  return Part;
}

ir::SourceMap describeSources(const SourceManager &SM,
                              llvm::ArrayRef<Location> Used) {
  llvm::SetVector<FileID> Needed;
  auto Need = [&](Location Loc) {
    if (Loc.isValid())
      Needed.insert(SM.getFileID(Locations(SM)[Loc]));
  };
  llvm::for_each(Used, Need);
  ir::SourceMap All;
  while (All.size() < Needed.size()) {
    const ir::SourcePart &Part =
        All.emplace_back(describe(SM, Needed[All.size()]));
    for (const Location Loc : {Part.IncludedAt, Part.SpelledAt,
                               Part.ExpandedAt.Begin, Part.ExpandedAt.End})
      Need(Loc);
  }
  llvm::sort(All, [](const ir::SourcePart &A, const ir::SourcePart &B) {
    return A.First < B.First;
  });
  return All;
}

Locations::Locations(SourceManager &Empty, ir::SourceMap Saved)
    : SM(Empty), Restored(&Empty), Saved(std::move(Saved)) {
  for (const ir::SourcePart &Part : this->Saved)
    if (Part.IsMainFile)
      Empty.setMainFileID(SM.getFileID((*this)[Part.First]));
}

SourceLocation Locations::restore(const ir::SourcePart &Part) const {
  const Locations &Of = *this;
  if (Part.File.empty()) {
    const SourceLocation Spelled = Of[Part.SpelledAt];
    const SourceRange Use = tokens(Part.ExpandedAt);
    return Part.ExpandedAt.End.isInvalid()
               ? Restored->createMacroArgExpansionLoc(Spelled, Use.getBegin(),
                                                      Part.Size)
               : Restored->createExpansionLoc(Spelled, Use.getBegin(),
                                              Use.getEnd(), Part.Size,
                                              Part.EndsAtToken);
  }
  const auto Kind = Part.IsSystem ? SrcMgr::C_System : SrcMgr::C_User;
  const SourceLocation Included = Of[Part.IncludedAt];
  const OptionalFileEntryRef File =
      SM.getFileManager().getOptionalFileRef(Part.File);
  auto Text = Part.Text
                  ? llvm::MemoryBuffer::getMemBufferCopy(*Part.Text, Part.File)
                  : nullptr;
  if (!File)
    return Text ? SM.getLocForStartOfFile(Restored->createFileID(
                      std::move(Text), Kind, 0, 0, Included))
                : SourceLocation();
  if (Text && !SM.isFileOverridden(*File))
    Restored->overrideFileContents(*File, std::move(Text));
  return SM.getLocForStartOfFile(Restored->createFileID(*File, Included, Kind));
}

SourceLocation Locations::operator[](Location Loc) const {
  if (!Restored || Loc.isInvalid())
    return SourceLocation::getFromRawEncoding(Loc.Number);
  const auto After = llvm::partition_point(
      Saved, [&](const ir::SourcePart &Part) { return !(Loc < Part.First); });
  const ir::SourcePart &Part = *std::prev(After);
  if (!Starts.contains(Part.First)) {
    const SourceLocation Start = restore(Part);
    Starts[Part.First] = Start;
  }
  const SourceLocation Start = Starts.lookup(Part.First);
  return Start.isValid()
             ? Start.getLocWithOffset(Loc.Number - Part.First.Number)
             : Start;
}

} // namespace gputidy
