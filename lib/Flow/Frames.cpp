#include "Flow/Frames.h"
#include "llvm/ADT/SetVector.h"

using namespace llvm;

namespace gputidy::flow {

/// GPU memory that the program still holds at its end is no leak.
static void keepToTheEnd(Machine &M, Object &Holder) {
  SetVector<Object *> Held(from_range, ArrayRef{&Holder});
  for (size_t Next = 0; Next < Held.size(); ++Next) {
    M.Life.finalize(*Held[Next]);
    Held.insert_range(M.Storage.pointees(*Held[Next]));
  }
}

void Frames::end(const Local &Ending, Location Loc, bool Returns) {
  const Site At = M.site(Loc);
  // The stack of `main` lasts as long as the program.
  const Function *In = Top->Running;
  const bool EndsProgram =
      In && In->IsMain && (Returns || Loc == In->Defined->End);
  if (M.isAlive() && EndsProgram)
    keepToTheEnd(M, *Ending.Storage);
  if (M.isAlive())
    Finish(Ending, At);
  M.Life.endLocal(*Ending.Storage, At, EndsProgram);
}

Value Frames::fullExpression(Location End, function_ref<Value()> Run) {
  const size_t Mark = Temporaries.size();
  const Value Result = Run();
  while (Temporaries.size() > Mark) {
    const Local Ending = Temporaries.back();
    Temporaries.pop_back();
    end(Ending, End);
  }
  return Result;
}

void Frames::inScope(Location End, function_ref<void()> Body) {
  const size_t Mark = Locals.size();
  const size_t FirstJump = Top->Jumps.size();
  Body();
  assert(Locals.size() >= Mark && "a scope has ended another's locals");
  auto Unwind = [&](size_t From, Location Loc, bool Returns) {
    while (From > Mark && M.isAlive())
      end(Local(Locals[--From]), Loc, Returns);
  };
  for (size_t J = FirstJump; J < Top->Jumps.size() && Locals.size() > Mark; ++J)
    if (Jump &Leaving = Top->Jumps[J]; Leaving.Locals > Mark)
      M.Path.visit(Leaving.Then, [&] {
        Unwind(std::exchange(Leaving.Locals, Mark), Leaving.Loc,
               Leaving.Label == ReturnLabel);
      });
  Unwind(Locals.size(), End, false);
  Locals.resize(Mark);
}

void Frames::jump(int64_t Label, Location Loc, const Value &Result) {
  if (M.isAlive())
    Top->Jumps.push_back({Label, Loc, M.Path.leave(), Result, Locals.size()});
}

std::vector<Jump> Frames::takeJumps(int64_t Label, size_t First) {
  // Latest first: then the paths' conditions cancel as they are joined. A jump
  // that is taken keeps its slot, since scopes remember where theirs begin.
  std::vector<Jump> Taken;
  for (Jump &Next : reverse(drop_begin(Top->Jumps, First)))
    if (Next.Label == Label && Next.Then.Alive) {
      Taken.push_back(Next);
      Next.Then.Alive = false;
      Next.Then.Objects = {};
    }
  return Taken;
}

void Frames::land(int64_t Label, size_t First) {
  for (Jump &Taken : takeJumps(Label, First))
    M.Path.join(std::move(Taken.Then));
}

Rebinding::~Rebinding() {
  for (const auto &[Named, Meaning] : reverse(Earlier)) {
    if (Meaning.T)
      Owner.Names[Named] = Meaning;
    else
      Owner.Names.erase(Named);
  }
}

void Rebinding::bind(const Variable &Named, const Reference &To) {
  Earlier.emplace_back(&Named, std::exchange(Owner.Names[&Named], To));
}

} // namespace gputidy::flow
