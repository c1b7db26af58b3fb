// Saving a Program, and loading several into one.

#ifndef GPUTIDY_PROGRAM_ARCHIVE_H
#define GPUTIDY_PROGRAM_ARCHIVE_H

#include "Program/SourceMap.h"
#include "Program/Summary.h"
#include <functional>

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
/// The code of a later Program's function is loaded when it is first needed.
class Loader : public Frontend {
public:
  explicit Loader(Program &Into);
  ~Loader() override;

  /// Only the build that has saved the bytes may load them.
  llvm::Expected<Index> load(std::string Bytes);
  Definition define(Function &F) override;
  /// The first that is not taken.
  Location end() const { return End; }

  SourceMap Sources;

private:
  struct File;
  class Reader;
  void takeNodes();

  Program &Into;
  Location End = {1};
  std::vector<std::unique_ptr<File>> Files;
  llvm::StringMap<const DataType *> Layouts;
  /// By the address of a function's Defined.
  llvm::DenseMap<const void *, std::pair<File *, size_t>> Bodies;
  /// Nodes that have an address and no members yet.
  std::deque<std::function<void()>> Open;
};

} // namespace gputidy::ir

#endif
