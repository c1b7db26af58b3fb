// Computes the terms of a kernel for one thread and one iteration after
// another. A part is computed again only when a variable in it has changed.

#ifndef GPUTIDY_KERNEL_EVALUATOR_H
#define GPUTIDY_KERNEL_EVALUATOR_H

#include "Kernel/Guesses.h"

namespace gputidy {

struct Number {
  enum Kind : uint8_t {
    Known,
    /// It depends on what is in memory.
    Data,
    /// It may be anything, also a function of the thread's index.
    Unfollowed,
  };

  /// If it is not known, a hash that is equal where the values are sure to be.
  int64_t Value = 0;
  Kind Is = Unfollowed;
  bool IsGuess = false;
  /// The address of the unwritten memory that it comes from; else zero.
  int64_t Garbage = 0;

  bool is(int64_t Wanted) const { return Is == Known && Value == Wanted; }
};

/// Each object lies in the middle of a range of addresses of its own.
namespace address {
constexpr unsigned Bits = 44;
constexpr int64_t Middle = int64_t{1} << (Bits - 1);

inline int64_t slotOf(int64_t Address) { return Address >> Bits; }
inline int64_t offsetOf(int64_t Address) {
  return Address - (slotOf(Address) << Bits) - Middle;
}
} // namespace address

inline int64_t mix(int64_t Hash, int64_t Part) {
  return static_cast<int64_t>(
      (llvm::rotl(static_cast<uint64_t>(Hash), 29) ^ Part) *
      0x9E3779B97F4A7C15);
}

class Evaluator {
public:
  using Node = uint32_t;

  explicit Evaluator(Guesses &Sizes) : Sizes(Sizes) {}

  /// These two come before any term is compiled. A variable of a higher level
  /// changes more often.
  void addObject(const Object &Shared);
  Node addVariable(const Term *Symbol, unsigned Level);
  Node compile(const Term *T);

  void set(Node Variable, const Number &Value) {
    All[Variable].Value = Value;
    std::fill(Changed.begin() + All[Variable].Level, Changed.end(), ++Clock);
  }
  const Number &get(Node Of) {
    Entry &Own = All[Of];
    if (!Own.IsSet && Own.Stamp < Changed[Own.Level]) {
      Own.Value = compute(Own);
      Own.Stamp = Clock;
    }
    return Own.Value;
  }
  /// A sum without those of its summands that are not known.
  int64_t knownPartOf(Node Sum);
  /// Null if no access names the object there.
  const Object *objectAt(int64_t Address) const;

  /// If set, says which addresses hold no value.
  llvm::function_ref<bool(int64_t)> IsGarbage;

private:
  struct Entry {
    const Term *Of;
    llvm::SmallVector<Node, 3> Parts = {};
    Number Value = {};
    uint64_t Stamp = 0;
    unsigned Level = 0;
    /// It is a constant or a variable.
    bool IsSet = false;
  };

  int64_t addressOf(const Term *Pointer);
  std::optional<Number> fixedValueOf(const Term *T);
  Number choose(const Entry &Choice);
  Number load(const Entry &Load, Number Hashed);
  Number compute(const Entry &Own);

  Guesses &Sizes;
  std::vector<Entry> All;
  llvm::DenseMap<const Term *, Node> Nodes;
  /// When a variable of each level, or of a lower one, has last changed.
  llvm::SmallVector<uint64_t, 8> Changed = {1};
  uint64_t Clock = 1;
  llvm::DenseMap<const Term *, int64_t> Slots;
  llvm::SmallVector<const Object *> Objects = {nullptr};
};

} // namespace gputidy

#endif
