#include "Api/Framework.h"
#include "llvm/ADT/DenseMap.h"
#include "llvm/ADT/StringExtras.h"

using namespace llvm;

namespace gputidy::api {

constexpr const Framework *Frameworks[] = {&Torch, &Kokkos};

const Framework *frameworkOf(StringRef Name) {
  const auto [Outermost, Rest] = Name.split("::");
  for (const Framework *Next : Frameworks)
    if (!Rest.empty() && is_contained(split(Next->Namespaces, ' '), Outermost))
      return Next;
  return nullptr;
}

const Class *findFrameworkClass(StringRef Name) {
  if (const Framework *Owner = frameworkOf(Name))
    for (const Class &Row : Owner->Classes)
      if (Row.Name == Name)
        return &Row;
  return nullptr;
}

const Function *findPlainFunction(StringRef Name) {
  for (const Framework *Owner : Frameworks)
    for (const Function &Row : Owner->Plain)
      if (StringRef Start = Row.Name;
          Start.consume_back("*") ? Name.starts_with(Start) : Name == Start)
        return &Row;
  return nullptr;
}

FrameworkFunction findFrameworkFunction(StringRef Name) {
  static const auto Index = [] {
    DenseMap<std::pair<const Framework *, StringRef>, const FrameworkFunction *>
        Rows;
    for (const Framework *Owner : Frameworks)
      for (const FrameworkFunction &Row : Owner->Functions)
        for (const StringRef Own : split(Row.Names, ' '))
          Rows[{Owner, Own}] = &Row;
    return Rows;
  }();
  // A function that a header has put outside its namespace.
  if (Name == "detail::scalar_type")
    Name = "at::scalar_type";
  const Framework *Owner = frameworkOf(Name);
  if (!Owner)
    return {"", Action::Foreign};
  const FrameworkFunction *Row = Index.lookup(
      {Owner, Name.ends_with(" conversion") ? "conversion"
                                            : Name.rsplit("::").second});
  return Row ? *Row : Owner->Otherwise(Name);
}

Meaning meaningOf(StringRef Type) {
  for (const Framework *Owner : Frameworks)
    for (const auto &[Text, Is] : Owner->Types)
      if (Type.contains(Text))
        return Is;
  return Meaning::Unknown;
}

bool usesGpu(Action Does) {
  using enum Action;
  return is_contained(
      {Data, Access, Make, MakeLike, Wrap, Mirror, DeepCopy, Launch}, Does);
}

} // namespace gputidy::api
