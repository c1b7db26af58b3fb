#include "Flow/Lanes.h"
#include "Model/Finding.h"

using namespace clang;

namespace gputidy {

constexpr int64_t AccAsyncSync = -2;
constexpr int64_t AccAsyncDefault = -3;
constexpr int64_t AccAsyncNoValue = -1;

static llvm::StringRef nameAfter(Interpreter &I, llvm::StringRef Sort,
                                 const Expr *Written) {
  const llvm::StringRef Text = Written ? I.spelling(Written) : "";
  return I.U.Out.text(Text.empty() ? "its " + Sort : Sort + " " + quoted(Text));
}

NamedLane cudaStream(Interpreter &I, const Value *Handle, const Expr *Written) {
  const Term *Id =
      Handle ? I.M.Now.Known.resolve(Handle->T) : I.Terms.constant(0);
  if (Id->is(0))
    return {{Lane::Stream, Id}, "the default stream"};
  const Place Created = I.M.locate(Id);
  return {{Lane::Stream, Id, Created && Created.In->IsNonBlocking},
          nameAfter(I, "stream", Written)};
}

std::optional<NamedLane> accQueue(Interpreter &I, const Value *Number,
                                  const Expr *Written) {
  const Term *Id = Number ? Number->T : I.Terms.constant(AccAsyncNoValue);
  if (Id->is(AccAsyncSync))
    return std::nullopt;
  if (Id->is(AccAsyncNoValue) || Id->is(AccAsyncDefault))
    return NamedLane{{Lane::Queue, I.M.SetsDefaultQueue
                                       ? nullptr
                                       : I.Terms.constant(AccAsyncNoValue)},
                     "the default queue"};
  return NamedLane{{Lane::Queue, Id},
                   Id->isConstant()
                       ? I.U.Out.text("queue " + llvm::Twine(Id->Constant))
                       : nameAfter(I, "queue", Written)};
}

} // namespace gputidy
