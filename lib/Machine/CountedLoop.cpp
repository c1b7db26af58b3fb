#include "Machine/CountedLoop.h"
#include "Machine/Iteration.h"

using namespace llvm;

namespace gputidy {

namespace {

class CountedLoop final : public Iteration {
public:
  CountedLoop(Machine &M, const Schedule &As, Object &Index, const Term *End,
              const Term *Step, Location Loc,
              function_ref<void(const Term *)> Body)
      : Iteration(M, As, Loc), On(M), Index{&Index, M.Terms.constant(0)},
        End(End), Step(Step), Body(Body) {}

  void runFrom(const Term *First) {
    set(First);
    iterate();
  }

private:
  const DataType &layout() const { return *Index.In->Type; }
  Value current() { return On.Storage.load(Index, layout()); }
  void set(const Term *New) { On.Storage.store(Index, layout(), {New}); }

  void findCarried() override {
    Changing = {{Index, &layout(), current(), Step}};
  }
  const Term *test() override { return On.Terms.less(current().T, End); }
  bool testHasEffects() override { return false; }
  void runBody() override {
    const Term *Own = current().T;
    Body(Own);
    set(On.Terms.add(Own, Step));
  }
  bool wantsFirstApart() override { return false; }
  unsigned period() override { return 0; }
  bool followsLinks() override { return false; }
  bool onlyComputes() override { return false; }
  size_t countJumps() const override { return 0; }
  bool hasOpenJump(size_t /*First*/) const override { return false; }
  void dropJumps(size_t /*First*/) override {}

  Machine &On;
  Place Index;
  const Term *End;
  const Term *Step;
  function_ref<void(const Term *)> Body;
};

} // namespace

void runCountedLoop(Machine &M, Object &Index, const Term *First,
                    const Term *End, const Term *Step, Location Loc,
                    function_ref<void(const Term *)> Body) {
  const Schedule InOrder;
  const Facts Before = M.known();
  CountedLoop(M, InOrder, Index, End, Step, Loc, Body).runFrom(First);
  M.Path.keepOnly(Before);
}

} // namespace gputidy
