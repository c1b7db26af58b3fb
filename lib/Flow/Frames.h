// The active functions: what their names stand for, the jumps that have yet to
// land, and the locals that have yet to end.

#ifndef GPUTIDY_FLOW_FRAMES_H
#define GPUTIDY_FLOW_FRAMES_H

#include "Flow/Invocation.h"
#include "Machine/Iteration.h"

namespace gputidy {
class DataDirective;
} // namespace gputidy

namespace gputidy::flow {

/// Where a `return` goes.
constexpr int64_t ReturnLabel = std::numeric_limits<int64_t>::min();
constexpr int64_t ThrowLabel = ReturnLabel + 1;

/// A path that has left for a label.
struct Jump {
  int64_t Label;
  Location Loc;
  State Then;
  Value Result;
  /// How many locals it has yet to end.
  size_t Locals;
  /// Of an exception; null if it is unknown.
  const Type *Thrown = nullptr;
};

struct Frame {
  /// Null outside all functions.
  const Function *Running = nullptr;
  Frame *Outer = nullptr;
  llvm::ArrayRef<Reference> Arguments = {};
  /// The address of each variable, or what it refers to or stands for.
  llvm::DenseMap<const Variable *, Reference> Names{0};
  std::vector<Jump> Jumps = {};
  /// Those around the code that is running, outermost first.
  llvm::SmallVector<const Directive *, 2> Directives = {};
  LoopPolicy Loops = LoopPolicy::Parallel;
  /// How the next associated loop runs; may be null.
  const Schedule *ForNextLoop = nullptr;
  /// The counters of the array expression that is being evaluated.
  llvm::SmallVector<const Term *, 2> Counters = {};
  /// The exception that a running handler has caught; null if it is unknown.
  const Type *Handling = nullptr;
  /// What `declare` directives map until the function returns.
  std::vector<std::shared_ptr<DataDirective>> Declared = {};
};

/// A variable or a temporary that has to end.
struct Local {
  Object *Storage;
  const Variable *Named;
};

class Frames {
public:
  /// Finish runs what the language does before a local's storage goes.
  Frames(Machine &M, std::function<void(const Local &, const Site &)> Finish)
      : M(M), Finish(std::move(Finish)) {}

  /// Runs Body, then ends the locals that it has added, on every path.
  void inScope(Location End, llvm::function_ref<void()> Body);
  /// The same for the temporaries of an expression.
  Value fullExpression(Location End, llvm::function_ref<Value()> Run);
  void addLocal(const Local &New) { Locals.push_back(New); }
  void addTemporary(const Local &New) { Temporaries.push_back(New); }

  void jump(int64_t Label, Location Loc, const Value &Result = {});
  /// Lets an exception that a callee or a handler has not caught go on.
  void rethrow(Jump Thrown, Frame &In) {
    Thrown.Locals = Locals.size();
    In.Jumps.push_back(std::move(Thrown));
  }
  /// Takes the running function's jumps to a label, from number First on.
  std::vector<Jump> takeJumps(int64_t Label, size_t First = 0);
  /// Goes on from those too.
  void land(int64_t Label, size_t First = 0);

  Frame *Top = nullptr;
  /// What becomes of an exception that is thrown now.
  enum Catcher : uint8_t { Nobody, EndsProgram, Resumes } CaughtBy = Nobody;

private:
  void end(const Local &Ending, Location Loc, bool Returns = false);

  Machine &M;
  std::function<void(const Local &, const Site &)> Finish;
  std::vector<Local> Locals;
  std::vector<Local> Temporaries;
};

/// Gives names other meanings for as long as it exists.
class Rebinding {
public:
  explicit Rebinding(Frame &Owner) : Owner(Owner) {}
  Rebinding(const Rebinding &) = delete;
  Rebinding &operator=(const Rebinding &) = delete;
  ~Rebinding();

  void bind(const Variable &Named, const Reference &To);

private:
  Frame &Owner;
  llvm::SmallVector<std::pair<const Variable *, Reference>, 2> Earlier;
};

} // namespace gputidy::flow

#endif
