// Stands between clangd and the editor: shows Rechecks their messages, and asks
// clangd for the parses that are due.

#include "Hooks.h"
#include "Rechecks.h"
#include "llvm/Support/thread.h"

using namespace llvm;

namespace gputidy {

// clangd's Transport and its MessageHandler. The order of the functions is that
// of the virtual tables in libclangDaemon.a.

struct Receiver {
  virtual ~Receiver() = default;
  virtual bool notified(StringRef Method, json::Value Params) = 0;
  virtual bool asked(StringRef Method, json::Value Params, json::Value Id) = 0;
  virtual bool answered(json::Value Id, Expected<json::Value> Result) = 0;
};

struct Channel {
  virtual ~Channel() = default;
  virtual void notify(StringRef Method, json::Value Params) = 0;
  virtual void ask(StringRef Method, json::Value Params, json::Value Id) = 0;
  virtual void answer(json::Value Id, Expected<json::Value> Result) = 0;
  virtual Error listen(Receiver &Server) = 0;
};

namespace {

class Incoming : public Receiver {
public:
  explicit Incoming(Receiver &Server) : Server(Server) {}

  bool notified(StringRef Method, json::Value Params) override {
    const std::scoped_lock Lock(Turn);
    Rechecks::get().noteNotification(Method, Params);
    return Server.notified(Method, std::move(Params));
  }
  bool asked(StringRef Method, json::Value Params, json::Value Id) override {
    const std::scoped_lock Lock(Turn);
    Rechecks::get().noteRequest(Params);
    return Server.asked(Method, std::move(Params), std::move(Id));
  }
  bool answered(json::Value Id, Expected<json::Value> Result) override {
    const std::scoped_lock Lock(Turn);
    return Server.answered(std::move(Id), std::move(Result));
  }

  void sendRechecks() {
    while (Rechecks::get().wait()) {
      const std::scoped_lock Lock(Turn);
      for (json::Value &File : Rechecks::get().takeDue())
        Server.notified("textDocument/didChange",
                        json::Object{{"textDocument", std::move(File)},
                                     {"contentChanges", json::Array()},
                                     {"wantDiagnostics", true}});
    }
  }

private:
  Receiver &Server;
  /// clangd takes one message at a time.
  std::mutex Turn;
};

class Outgoing : public Channel {
public:
  explicit Outgoing(std::unique_ptr<Channel> Editor)
      : Editor(std::move(Editor)) {}

  void notify(StringRef Method, json::Value Params) override {
    if (Method == "textDocument/publishDiagnostics")
      Rechecks::get().completeDiagnostics(Params);
    Editor->notify(Method, std::move(Params));
  }
  void ask(StringRef Method, json::Value Params, json::Value Id) override {
    Editor->ask(Method, std::move(Params), std::move(Id));
  }
  void answer(json::Value Id, Expected<json::Value> Result) override {
    Editor->answer(std::move(Id), std::move(Result));
  }
  Error listen(Receiver &Server) override {
    Pacer::Make = [](StringRef File) { return Rechecks::get().pacerFor(File); };
    Incoming Watcher(Server);
    llvm::thread Timer([&] { Watcher.sendRechecks(); });
    Error Failure = Editor->listen(Watcher);
    Rechecks::get().end();
    Timer.join();
    return Failure;
  }

private:
  std::unique_ptr<Channel> Editor;
};

} // namespace

std::unique_ptr<Channel> clangdChannel(FILE *In, raw_ostream &Out,
                                       raw_ostream *Log, bool Pretty, int Style)
    ORIGINAL(TRANSPORT);
std::unique_ptr<Channel> ourChannel(FILE *In, raw_ostream &Out,
                                    raw_ostream *Log, bool Pretty, int Style)
    REPLACEMENT(TRANSPORT);

std::unique_ptr<Channel> ourChannel(FILE *In, raw_ostream &Out,
                                    raw_ostream *Log, bool Pretty, int Style) {
  return std::make_unique<Outgoing>(clangdChannel(In, Out, Log, Pretty, Style));
}

} // namespace gputidy
