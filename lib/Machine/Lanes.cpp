#include "Machine/Lanes.h"
#include "Model/Finding.h"

using namespace llvm;

namespace gputidy {

constexpr int64_t AccAsyncSync = -2;
constexpr int64_t AccAsyncDefault = -3;
constexpr int64_t AccAsyncNoValue = -1;

static StringRef nameAfter(Machine &M, StringRef Sort, StringRef Text) {
  return M.Out.text(Text.empty() ? "its " + Sort : Sort + " " + quoted(Text));
}

NamedLane cudaStream(Machine &M, const Value *Handle, StringRef Text) {
  const Term *Id =
      Handle ? M.Now.Known.resolve(Handle->T) : M.Terms.constant(0);
  if (Id->is(0))
    return {{Lane::Stream, Id}, "the default stream"};
  const Place Created = M.locate(Id);
  return {{Lane::Stream, Id, Created && Created.In->IsNonBlocking},
          nameAfter(M, "stream", Text)};
}

std::optional<NamedLane> accQueue(Machine &M, const Value *Number,
                                  StringRef Text) {
  const Term *Id = Number ? Number->T : M.Terms.constant(AccAsyncNoValue);
  if (Id->is(AccAsyncSync))
    return std::nullopt;
  if (Id->is(AccAsyncNoValue) || Id->is(AccAsyncDefault))
    return NamedLane{{Lane::Queue, M.SetsDefaultQueue
                                       ? nullptr
                                       : M.Terms.constant(AccAsyncNoValue)},
                     "the default queue"};
  return NamedLane{{Lane::Queue, Id},
                   Id->isConstant() ? M.Out.text("queue " + Twine(Id->Constant))
                                    : nameAfter(M, "queue", Text)};
}

} // namespace gputidy
