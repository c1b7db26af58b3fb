#include "Api/Class.h"
#include "Api/Framework.h"
#include "llvm/ADT/STLExtras.h"
#include "llvm/ADT/StringSwitch.h"

using namespace llvm;

namespace gputidy::api {

using enum Shape;
using enum Operation;

constexpr Class Classes[] = {
    {"std::vector", Sequence},
    {"std::valarray", Sequence, Space::HostHeap, false, true},
    {"std::deque", Sequence},
    {"std::list", Sequence},
    {.Name = "std::queue", .Is = Sequence, .Pops = Class::First},
    {.Name = "std::stack", .Is = Sequence, .Pops = Class::Last},
    {"thrust::host_vector", Sequence},
    {"thrust::device_vector", Sequence, Space::Device},
    {"thrust::detail::vector_base", Sequence, Space::Unknown},
    {"std::span", View},
    {"cuda::std::span", View},
    {"std::initializer_list", View},
    {"std::unique_ptr", UniqueOwner},
    {"std::shared_ptr", SharedOwner},
    {"__gnu_cxx::__normal_iterator", Cursor, Space::HostHeap, true},
    {"std::__wrap_iter", Cursor, Space::HostHeap, true},
    {"std::_Deque_iterator", Cursor},
    {"std::_List_iterator", Cursor},
    {"std::_List_const_iterator", Cursor},
    {"thrust::device_ptr", Cursor, Space::Device},
    {"thrust::pointer", Cursor, Space::Unknown},
    {"thrust::detail::normal_iterator", Cursor, Space::Unknown, true},
    {"std::_Rb_tree_iterator", Entry, Space::Unknown},
    {"std::_Rb_tree_const_iterator", Entry, Space::Unknown},
    {"std::__detail::_Node_iterator", Entry, Space::Unknown},
    {"std::__detail::_Node_const_iterator", Entry, Space::Unknown},
    {"std::basic_string", Text},
    {"std::forward_list", Nodes},
    {"std::map", Keyed},
    {"std::multimap", Nodes},
    {"std::set", Nodes},
    {"std::multiset", Nodes},
    {"std::unordered_map", Keyed},
    {"std::unordered_set", Nodes},
    {"std::priority_queue", Nodes},
    {"std::function", Callable},
    {"std::thread", Thread},
    {"std::jthread", Thread},
    {"std::future", Thread},
};

const Class *findClass(StringRef QualifiedName) {
  const auto *Found =
      find_if(Classes, [&](const Class &C) { return C.Name == QualifiedName; });
  return Found == std::end(Classes) ? findFrameworkClass(QualifiedName) : Found;
}

std::optional<Operation> findOperation(StringRef Name) {
  return StringSwitch<std::optional<Operation>>(Name)
      .Cases({"data", "begin", "cbegin", "get", "base", "operator->"}, Begin)
      .Cases({"end", "cend"}, End)
      .Case("size", Size)
      .Case("empty", Empty)
      .Cases({"operator[]", "at"}, Index)
      .Cases({"front", "operator*"}, Front)
      .Cases({"back", "top"}, Back)
      .Case("find", Find)
      .Cases({"count", "contains"}, Has)
      .Cases({"resize", "assign"}, Resize)
      .Cases({"push_back", "emplace_back", "push"}, Append)
      .Cases({"insert", "emplace", "try_emplace"}, Insert)
      .Case("pop_front", RemoveFirst)
      .Case("pop_back", RemoveLast)
      .Case("pop", Pop)
      .Case("clear", Clear)
      .Cases({"reserve", "shrink_to_fit", "erase"}, Reshape)
      .Case("operator=", Assign)
      .Case("swap", Swap)
      .Case("reset", Reset)
      .Case("release", Disown)
      .Case("get_deleter", Deleter)
      .Case("operator bool", IsSet)
      .Case("operator++", Increment)
      .Case("operator--", Decrement)
      .Case("operator+=", Advance)
      .Case("operator-=", Retreat)
      .Case("operator+", Plus)
      .Case("operator-", Minus)
      .Cases({"make_unique", "make_unique_for_overwrite", "make_shared"}, Make)
      .Cases({"raw_pointer_cast", "device_pointer_cast", "to_address",
              "operator&"},
             Wrap)
      .Cases({"operator()", "join", "wait"}, Run)
      .Default(std::nullopt);
}

Space spaceOfAllocator(StringRef QualifiedName) {
  if (isDefaultAllocator(QualifiedName))
    return Space::HostHeap;
  return QualifiedName == "thrust::device_allocator" ? Space::Device
                                                     : Space::Unknown;
}

bool isDefaultAllocator(StringRef QualifiedName) {
  return QualifiedName == "std::allocator";
}

bool isDefaultDeleter(StringRef QualifiedName) {
  return QualifiedName == "std::default_delete";
}

bool wrapsReference(StringRef TypeName) {
  return TypeName.split('<').first.ends_with("reference_wrapper");
}

StringRef devicePointerFor(StringRef Function) {
  return Function.starts_with("thrust::") ? "thrust::device_ptr" : "";
}

bool isElementwise(StringRef Algorithm) {
  return Algorithm.contains("for_each") || Algorithm.ends_with("transform");
}

std::optional<Algorithm> findAlgorithm(StringRef Function) {
  return StringSwitch<std::optional<Algorithm>>(Function)
      .Case("std::copy", Algorithm::Copy)
      .Case("std::transform", Algorithm::Transform)
      .Case("std::generate", Algorithm::Generate)
      .Case("std::find_if", Algorithm::FindIf)
      .Default(std::nullopt);
}

bool dropsElements(StringRef Member) {
  return is_contained(
      {"reset", "clear", "erase", "pop", "pop_back", "pop_front", "operator="},
      Member);
}

bool copiesAcrossSides(StringRef Algorithm) {
  return is_contained({"copy", "copy_n", "uninitialized_copy",
                       "uninitialized_copy_n", "equal", "swap_ranges"},
                      Algorithm);
}

} // namespace gputidy::api
