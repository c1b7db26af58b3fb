// The user's code that a framework runs for each index of a policy.

#ifndef GPUTIDY_FLOW_FRAMEWORK_FUNCTOR_H
#define GPUTIDY_FLOW_FRAMEWORK_FUNCTOR_H

#include "Flow/Framework/FrameworkCall.h"

namespace gputidy::flow {

class Functor {
public:
  /// Picks the overload that takes the tag, which may be null, so many indices,
  /// and partial results or none. Nothing if that is unclear.
  static std::optional<Functor> find(const FrameworkCall &C,
                                     const Given &Object, const Type *Tag,
                                     size_t Indices, bool HasResults);

  /// Copies it into the device code that is running.
  void handOver();
  /// A team's member stands in for a null index.
  void run(llvm::ArrayRef<const Term *> Indices) const;
  /// Says that a lambda which captures `this` was made by host code.
  void showOwner() const;

  const FrameworkCall &C;
  Given Object;
  const Function &Body;
  bool HasTag;
};

} // namespace gputidy::flow

#endif
