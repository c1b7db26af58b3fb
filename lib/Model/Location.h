// Places in the source. They are plain numbers, which a SourceMap explains.

#ifndef GPUTIDY_MODEL_LOCATION_H
#define GPUTIDY_MODEL_LOCATION_H

#include "llvm/ADT/DenseMapInfo.h"
#include <string>

namespace gputidy {

/// A character of a file, or of one expansion of a macro. Those of one file or
/// expansion have consecutive numbers.
struct Location {
  uint32_t Number = 0;

  bool isValid() const { return Number != 0; }
  bool isInvalid() const { return Number == 0; }
  // lib/Flang is C++17, so these are written out.
  bool operator==(Location Other) const { return Number == Other.Number; }
  bool operator!=(Location Other) const { return Number != Other.Number; }
  bool operator<(Location Other) const { return Number < Other.Number; }
};

/// From the start of one token to the start of another.
struct Span {
  Location Begin = {};
  Location End = {};

  bool isValid() const { return Begin.isValid() && End.isValid(); }
  bool isInvalid() const { return !isValid(); }
  bool contains(Span Other) const {
    return !(Other.Begin < Begin) && !(End < Other.End);
  }
};

/// An exchange of source text.
struct Edit {
  /// It ends at the first character that stays.
  Span Range;
  std::string Text;
};

} // namespace gputidy

template <> struct llvm::DenseMapInfo<gputidy::Location> {
  using Location = gputidy::Location;
  static Location getEmptyKey() { return {~0U}; }
  static Location getTombstoneKey() { return {~0U - 1}; }
  static unsigned getHashValue(Location Loc) { return Loc.Number * 37U; }
  static bool isEqual(Location A, Location B) { return A == B; }
};

#endif
