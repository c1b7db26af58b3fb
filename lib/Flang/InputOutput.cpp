// `read`, `write` and `print`.

#include "Flang/TreeBuilder.h"

using namespace llvm;

namespace gputidy::fortran {

template <typename ImpliedDo>
void TreeBuilder::addImplied(const ImpliedDo &Loop, Location Loc, Block &To) {
  const auto &[Items, Control] = Loop.t;
  Stmt New = {.Is = Stmt::Do,
              .Loc = Loc,
              .Operands = {lower(Control.name), lower(Control.lower),
                           lower(Control.upper), lower(Control.step)},
              .Label = --LastLabel};
  add(Items, Loc, New.Body);
  To.push_back(std::move(New));
}

void TreeBuilder::add(const std::list<parser::OutputItem> &Items, Location Loc,
                      Block &To) {
  for (const parser::OutputItem &Item : Items)
    if (const auto *Value = as<parser::Expr>(Item))
      To.push_back({Stmt::Read, Loc, {lower(*Value)}});
    else
      addImplied(*as<parser::OutputImpliedDo>(Item), Loc, To);
}

void TreeBuilder::add(const std::list<parser::InputItem> &Items, Location Loc,
                      Block &To) {
  for (const parser::InputItem &Item : Items)
    if (const auto *Target = as<parser::Variable>(Item))
      To.push_back({Stmt::Change, Loc, {lower(*Target)}});
    else
      addImplied(*as<parser::InputImpliedDo>(Item), Loc, To);
}

void TreeBuilder::add(const std::list<parser::IoControlSpec> &Controls,
                      Location Loc, Block &To) {
  for (const parser::IoControlSpec &Control : Controls)
    if (const auto *Status = as<parser::StatVariable>(Control))
      To.push_back({Stmt::Change, Loc, {lower(*Status)}});
    else if (const auto *Count = as<parser::IoControlSpec::Size>(Control))
      To.push_back({Stmt::Change, Loc, {lower(*Count)}});
}

} // namespace gputidy::fortran
