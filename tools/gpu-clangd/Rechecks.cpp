#include "Rechecks.h"
#include "LastFindings.h"
#include <atomic>
#include <ctime>

using namespace llvm;
using namespace std::chrono_literals;
using Clock = std::chrono::steady_clock;

namespace clang::clangd {
struct URI {
  static Expected<std::string> resolve(StringRef Uri, StringRef Hint);
};
} // namespace clang::clangd

namespace gputidy {

constexpr Clock::time_point Never = Clock::time_point::max();
constexpr auto Quiet = 250ms;
// The least that clangd waits for the next key.
constexpr Clock::duration ShortestPause = 50ms;
// After so many interruptions requests wait, so that the findings do arrive.
constexpr unsigned MaxInterruptions = 3;

/// How long an edit may wait for the analysis. The constant is about what our
/// parse of CUDA saves against stock clangd's.
static Clock::duration allowance(Clock::duration Parse) {
  return Parse / 5 + 20ms;
}

/// Other work on the machine does not make a file slow.
static Clock::duration threadTime() {
  timespec Now = {};
  clock_gettime(CLOCK_THREAD_CPUTIME_ID, &Now);
  return std::chrono::seconds(Now.tv_sec) +
         std::chrono::nanoseconds(Now.tv_nsec);
}

struct Rechecks::Document {
  /// Its URI and version.
  json::Object Id;
  unsigned Revision = 0;
  /// The analysis may take as long as it needs.
  std::atomic<bool> HasTime = true;
  unsigned Interruptions = 0;
  /// The last analysis took more than its allowance.
  bool IsSlow = false;
  /// When clangd is to parse it, and whether with the analysis.
  Clock::time_point Due = Never;
  bool IsAnalysisDue = false;

  /// Of the last parse.
  Clock::duration ParseTime = {};
  std::string Text;
  bool IsPutOff = false;
  LastFindings Shown;
};

class Rechecks::DocumentPacer : public Pacer {
public:
  DocumentPacer(Rechecks &Owner, std::shared_ptr<Document> File)
      : Owner(Owner), File(std::move(File)), Revision(this->File->Revision),
        IsPutOff(this->File->IsPutOff) {}

  void run(StringRef Text, Analysis Analyse) override;

private:
  Rechecks &Owner;
  const std::shared_ptr<Document> File;
  const unsigned Revision;
  bool IsPutOff;
  const Clock::duration Began = threadTime();
};

void Rechecks::DocumentPacer::run(StringRef Text, Analysis Analyse) {
  const Clock::duration Parsed = threadTime();
  const Clock::duration Allowed = allowance(Parsed - Began);
  // One that has begun gets twice as long, since stopping wastes its work.
  if (!IsPutOff)
    Analyse([&] {
      return IsPutOff |= !File->HasTime && threadTime() - Parsed > 2 * Allowed;
    });

  const std::scoped_lock Lock(Owner.Guard);
  File->IsSlow = IsPutOff || threadTime() - Parsed > Allowed;
  File->ParseTime = Parsed - Began;
  File->Text = Text;
  File->IsPutOff = IsPutOff;
  if (!IsPutOff) {
    File->Interruptions = 0;
  } else if (File->Revision == Revision) { // Else another parse follows.
    File->Due = Clock::now() + Quiet;
    File->IsAnalysisDue = true;
    Owner.Changed.notify_one();
  }
}

Rechecks &Rechecks::get() {
  static Rechecks Only;
  return Only;
}

static const json::Object *idIn(const json::Value &Params) {
  return Params.getAsObject() ? Params.getAsObject()->getObject("textDocument")
                              : nullptr;
}

static std::optional<std::string> pathOf(const json::Object *Id) {
  const std::optional<StringRef> Uri = Id ? Id->getString("uri") : std::nullopt;
  return Uri ? expectedToStdOptional(clang::clangd::URI::resolve(*Uri, ""))
             : std::nullopt;
}

Rechecks::Document *Rechecks::find(const json::Object *Id) {
  const std::optional<std::string> Path = pathOf(Id);
  return Path ? Open.lookup(*Path).get() : nullptr;
}

void Rechecks::noteNotification(StringRef Method, const json::Value &Params) {
  const json::Object *Id = idIn(Params);
  const std::optional<std::string> Path = pathOf(Id);
  if (!Path || !Method.consume_front("textDocument/") ||
      !is_contained({"didOpen", "didChange", "didClose"}, Method))
    return;
  const std::scoped_lock Lock(Guard);
  if (Method == "didOpen")
    Open.try_emplace(*Path, std::make_shared<Document>());
  Document *File = Open.lookup(*Path).get();
  if (!File)
    return;
  File->Id = *Id;
  File->Id.erase("text");
  ++File->Revision;
  File->HasTime = Method == "didOpen";
  File->Interruptions = 0;
  File->Due = Never;
  File->IsAnalysisDue = false;
  if (Method == "didClose") {
    Open.erase(*Path);
  } else if (File->IsSlow && !Params.getAsObject()->get("wantDiagnostics")) {
    // clangd waits for more keys as long as its recent parses took, and would
    // count those with the analysis.
    File->Due = Clock::now() + std::max(File->ParseTime, ShortestPause);
    Changed.notify_one();
  }
}

void Rechecks::noteRequest(const json::Value &Params) {
  const std::scoped_lock Lock(Guard);
  Document *File = find(idIn(Params));
  if (File && File->Interruptions < MaxInterruptions &&
      File->HasTime.exchange(false))
    ++File->Interruptions;
}

void Rechecks::completeDiagnostics(json::Value &Params) {
  const std::scoped_lock Lock(Guard);
  json::Object *Message = Params.getAsObject();
  Document *File = find(Message);
  if (!File)
    return;
  json::Array &Diagnostics = *Message->getArray("diagnostics");
  if (!std::exchange(File->IsPutOff, false)) {
    File->Shown.replace(File->Text, Diagnostics);
    return;
  }
  File->Shown.moveTo(File->Text, *Message->getString("uri"));
  append_range(Diagnostics, File->Shown.all());
}

std::unique_ptr<Pacer> Rechecks::pacerFor(StringRef File) {
  const std::scoped_lock Lock(Guard);
  const std::shared_ptr<Document> Parsed = Open.lookup(File);
  if (!Parsed)
    return std::make_unique<Pacer>();
  Parsed->Due = Never;
  Parsed->IsPutOff = Parsed->IsSlow && !Parsed->HasTime;
  return std::make_unique<DocumentPacer>(*this, Parsed);
}

bool Rechecks::isPutOff(StringRef File) {
  const std::scoped_lock Lock(Guard);
  const std::shared_ptr<Document> Found = Open.lookup(File);
  return Found && Found->IsPutOff;
}

unsigned Rechecks::revisionOf(StringRef File) {
  const std::scoped_lock Lock(Guard);
  const std::shared_ptr<Document> Found = Open.lookup(File);
  return Found ? Found->Revision : 0;
}

bool Rechecks::wait() {
  std::unique_lock Lock(Guard);
  Clock::time_point Next = Never;
  for (const auto &[Path, File] : Open)
    Next = std::min(Next, File->Due);
  if (!HasEnded)
    Changed.wait_until(Lock, Next);
  return !HasEnded;
}

std::vector<json::Value> Rechecks::takeDue() {
  const std::scoped_lock Lock(Guard);
  std::vector<json::Value> Ids;
  for (const auto &[Path, File] : Open) {
    if (File->Due > Clock::now())
      continue;
    File->Due = Never;
    if (File->IsAnalysisDue) {
      File->HasTime = true;
      ++File->Revision;
    }
    Ids.emplace_back(json::Object(File->Id));
  }
  return Ids;
}

void Rechecks::end() {
  const std::scoped_lock Lock(Guard);
  HasEnded = true;
  for (const auto &[Path, File] : Open)
    File->HasTime = false;
  Changed.notify_one();
}

} // namespace gputidy
