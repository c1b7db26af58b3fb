// How much of the GPU code in a whole run was judged.

#ifndef GPUTIDY_OUTPUT_COVERAGEREPORT_H
#define GPUTIDY_OUTPUT_COVERAGEREPORT_H

#include "Output/FileResult.h"
#include "llvm/Support/JSON.h"

namespace gputidy {

class CoverageReport {
public:
  /// A place in a header counts once, and is judged if any file judges it.
  void add(CountedPlace New);
  void add(const UnsupportedPlace &New) {
    Unsupported[{New.File, New.Offset}] = New.What;
  }

  /// With Verbose it lists each place.
  void print(llvm::raw_ostream &Out, bool Verbose) const;
  /// UriOf names a file.
  llvm::json::Object
  asJson(llvm::function_ref<std::string(llvm::StringRef)> UriOf) const;

private:
  std::map<std::string, size_t> countUnsupported() const;

  std::map<std::pair<std::string, unsigned>, std::string> Unsupported;
  std::map<std::tuple<std::string, unsigned, PlaceKind>, CountedPlace> All;
};

} // namespace gputidy

#endif
