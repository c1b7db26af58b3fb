// Runs tasks in processes of their own, so that a crash or a limit costs one
// file only.

#ifndef GPUTIDY_DRIVER_WORKERS_H
#define GPUTIDY_DRIVER_WORKERS_H

#include "llvm/Support/Error.h"
#include "llvm/Support/MemoryBuffer.h"
#include <functional>
#include <map>
#include <vector>

namespace gputidy {

struct Limits {
  unsigned Processes = 1;
  /// For each process; zero stands for no limit.
  unsigned Seconds = 0;
  uint64_t Bytes = 0;
};

struct Task {
  using Output = llvm::Expected<std::unique_ptr<llvm::MemoryBuffer>>;

  /// Runs in the new process.
  std::function<void(llvm::raw_ostream &)> Work;
  /// Runs in this one, on what Work has written. It may add tasks.
  std::function<void(Output)> Done;
};

class Workers {
public:
  explicit Workers(const Limits &Allowed) : Allowed(Allowed) {}

  /// The task that was added last starts first.
  void add(Task Next) { Waiting.push_back(std::move(Next)); }
  void runAll();

private:
  struct Process {
    Task Does;
    /// A file in memory that it writes to.
    int Output;
  };

  void start(Task Next);
  [[noreturn]] void work(const Process &Self) const;
  Task::Output collect(const Process &Ended, int Status) const;

  Limits Allowed;
  std::vector<Task> Waiting;
  std::map<int, Process> Running;
};

} // namespace gputidy

#endif
