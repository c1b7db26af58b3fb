// A Program's Locations and Clang's.

#ifndef GPUTIDY_FROMCLANG_LOCATIONS_H
#define GPUTIDY_FROMCLANG_LOCATIONS_H

#include "Program/SourceMap.h"
#include "clang/Basic/SourceLocation.h"
#include "llvm/ADT/ArrayRef.h"
#include "llvm/ADT/DenseMap.h"

namespace gputidy {

/// A lowering gives each place the number that its SourceManager has for it.
inline Location locationOf(clang::SourceLocation Loc) {
  return {Loc.getRawEncoding()};
}
inline Span spanOf(clang::SourceRange Range) {
  return {locationOf(Range.getBegin()), locationOf(Range.getEnd())};
}
inline Span spanOf(clang::CharSourceRange Range) {
  return spanOf(Range.getAsRange());
}

/// The files and expansions that these Locations are in, and those that lead
/// to them.
ir::SourceMap describeSources(const clang::SourceManager &SM,
                              llvm::ArrayRef<Location> Used);

/// Turns a Program's Locations into Clang's, so that findings can be shown.
class Locations {
public:
  /// For a Program that was lowered with this SourceManager.
  explicit Locations(const clang::SourceManager &SM) : SM(SM) {}
  /// For one that was loaded. Its files and expansions are added to Empty.
  Locations(clang::SourceManager &Empty, ir::SourceMap Saved);

  /// Invalid if its file is gone.
  clang::SourceLocation operator[](Location Loc) const;
  clang::SourceRange tokens(Span Range) const {
    return {(*this)[Range.Begin], (*this)[Range.End]};
  }
  /// Of an Edit.
  clang::CharSourceRange characters(Span Range) const {
    return clang::CharSourceRange::getCharRange(tokens(Range));
  }

  const clang::SourceManager &SM;

private:
  clang::SourceLocation restore(const ir::SourcePart &Part) const;

  clang::SourceManager *Restored = nullptr;
  ir::SourceMap Saved;
  mutable llvm::DenseMap<Location, clang::SourceLocation> Starts;
};

} // namespace gputidy

#endif
