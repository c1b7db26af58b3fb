// Saving a Program, and loading several into one.

#ifndef GPUTIDY_PROGRAM_ARCHIVE_H
#define GPUTIDY_PROGRAM_ARCHIVE_H

#include "Program/SourceMap.h"
#include "Program/Summary.h"

namespace gputidy::ir {

/// Defines all its functions first. Describe is given the Locations that it
/// holds.
std::string
save(Program &Source,
     llvm::function_ref<SourceMap(llvm::ArrayRef<Location>)> Describe);

std::string save(const Summary &Of);
/// Nothing if the bytes are damaged.
std::optional<Summary> loadSummary(llvm::StringRef Bytes);

/// Gives the nodes of saved Programs to one Program. Their Locations get new
/// numbers, in the order of loading, and their equal types become one.
class Loader {
public:
  explicit Loader(Program &Into) : Into(Into) {}

  /// Only the build that has saved the bytes may load them.
  llvm::Expected<Index> load(llvm::StringRef Bytes);
  /// The first that is not taken.
  Location end() const { return End; }

  SourceMap Sources;

private:
  Program &Into;
  Location End = {1};
  llvm::StringMap<const DataType *> Layouts;
};

} // namespace gputidy::ir

#endif
