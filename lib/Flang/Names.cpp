// The one walk over all of flang's tree, which is slow to compile.

#include "Flang/TreeBuilder.h"
#include "flang/Parser/parse-tree-visitor.h"

namespace gputidy::fortran {

namespace {

// NOLINTBEGIN(readability-identifier-naming): flang calls these by name.
struct NameFinder {
  template <typename T> bool Pre(const T & /*Node*/) { return true; }
  template <typename T> void Post(const T & /*Node*/) {}
  void Post(const parser::Name &Name) { Found.push_back(&Name); }
  bool Pre(const parser::OpenMPConstruct & /*Node*/) { return false; }
  bool Pre(const parser::SpecificationPart & /*Node*/) { return false; }
  // If this were const, the template would be chosen.
  // NOLINTNEXTLINE(readability-make-member-function-const)
  bool Pre(const parser::Expr & /*Node*/) { return !SkipsValues; }

  bool SkipsValues = false;
  std::vector<const parser::Name *> Found;
};
// NOLINTEND(readability-identifier-naming)

} // namespace

template <typename Node>
static std::vector<const parser::Name *> find(const Node &In,
                                              bool SkipsValues = false) {
  NameFinder Finder;
  Finder.SkipsValues = SkipsValues;
  parser::Walk(In, Finder);
  return Finder.Found;
}

std::vector<const parser::Name *>
namesIn(const parser::ExecutionPartConstruct &Construct) {
  return find(Construct);
}
std::vector<const parser::Name *> namesIn(const parser::ActionStmt &Action) {
  // Input and output change none of the variables in their expressions.
  return find(
      Action,
      as<parser::OpenStmt>(Action) || as<parser::CloseStmt>(Action) ||
          as<parser::InquireStmt>(Action) || as<parser::ReadStmt>(Action) ||
          as<parser::WriteStmt>(Action) || as<parser::FlushStmt>(Action) ||
          as<parser::RewindStmt>(Action));
}

std::vector<const parser::Name *> namesIn(const parser::Expr &E) {
  return find(E);
}

} // namespace gputidy::fortran
