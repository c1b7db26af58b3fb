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

  std::vector<const parser::Name *> Found;
};
// NOLINTEND(readability-identifier-naming)

} // namespace

template <typename Node>
static std::vector<const parser::Name *> find(const Node &In) {
  NameFinder Finder;
  parser::Walk(In, Finder);
  return Finder.Found;
}

std::vector<const parser::Name *>
namesIn(const parser::ExecutionPartConstruct &Construct) {
  return find(Construct);
}
std::vector<const parser::Name *> namesIn(const parser::ActionStmt &Action) {
  return find(Action);
}

std::vector<const parser::Name *> namesIn(const parser::Expr &E) {
  return find(E);
}

} // namespace gputidy::fortran
