// Keeps a long analysis out of the way of typing. An edit is answered without
// it, and the file is parsed again with it once the editor is quiet.

#ifndef GPUTIDY_GPU_CLANGD_RECHECKS_H
#define GPUTIDY_GPU_CLANGD_RECHECKS_H

#include "Pacer.h"
#include "llvm/ADT/StringMap.h"
#include "llvm/Support/JSON.h"
#include <condition_variable>
#include <mutex>

namespace gputidy {

/// Any thread may call it.
class Rechecks {
public:
  static Rechecks &get();

  // These take the parameters of the protocol's messages.
  void noteNotification(llvm::StringRef Method,
                        const llvm::json::Value &Params);
  void noteRequest(const llvm::json::Value &Params);
  /// Adds the last findings to diagnostics that were made with no analysis.
  void completeDiagnostics(llvm::json::Value &Params);

  std::unique_ptr<Pacer> pacerFor(llvm::StringRef File);
  /// Whether the parse that is under way will go without the analysis.
  bool isPutOff(llvm::StringRef File);
  /// Differs whenever the file has to be parsed again.
  unsigned revisionOf(llvm::StringRef File);

  /// Returns when a file may be due, or with false after end().
  bool wait();
  /// The names and versions of the files to parse now.
  std::vector<llvm::json::Value> takeDue();
  void end();

private:
  struct Document;
  class DocumentPacer;

  Document *find(const llvm::json::Object *Id);

  std::mutex Guard;
  std::condition_variable Changed;
  /// By path.
  llvm::StringMap<std::shared_ptr<Document>> Open;
  bool HasEnded = false;
};

} // namespace gputidy

#endif
