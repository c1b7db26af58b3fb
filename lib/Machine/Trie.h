// A map from numbers to counted values. Copies share what they do not change,
// so a branch costs as much as it writes.

#ifndef GPUTIDY_MACHINE_TRIE_H
#define GPUTIDY_MACHINE_TRIE_H

#include "llvm/ADT/IntrusiveRefCntPtr.h"
#include "llvm/ADT/SmallVector.h"
#include <array>

namespace gputidy {

template <typename Leaf> class Trie {
public:
  using Ref = llvm::IntrusiveRefCntPtr<Leaf>;
  static constexpr uint32_t Capacity = 1U << 20;

  const Leaf *find(uint32_t Index) const { return lookUp(Root.get(), Index); }
  /// The entry, which no other trie shares a path to; may be null.
  Ref &slot(uint32_t Index) { return unshare(Root, Index); }
  /// The numbers whose values are not the very same in both.
  llvm::SmallVector<uint32_t> differences(const Trie &Other) const {
    llvm::SmallVector<uint32_t> Result;
    compare(Root.get(), Other.Root.get(), 0, Result);
    return Result;
  }

private:
  static constexpr unsigned Bits = 4;
  static constexpr unsigned Width = 1U << Bits;
  static constexpr unsigned Levels = 5;

  template <unsigned Level> struct Node : llvm::RefCountedBase<Node<Level>> {
    using Child = std::conditional_t<Level == 1, Leaf, Node<Level - 1>>;
    static constexpr unsigned Shift = Bits * (Level - 1);
    std::array<llvm::IntrusiveRefCntPtr<Child>, Width> Children;
  };

  template <typename Tree>
  static const Leaf *lookUp(const Tree *At, uint32_t Index) {
    if constexpr (std::is_same_v<Tree, Leaf>)
      return At;
    else
      return At ? lookUp(At->Children[(Index >> Tree::Shift) % Width].get(),
                         Index)
                : nullptr;
  }

  template <typename Tree>
  static Ref &unshare(llvm::IntrusiveRefCntPtr<Tree> &At, uint32_t Index) {
    if constexpr (std::is_same_v<Tree, Leaf>) {
      return At;
    } else {
      if (!At)
        At = llvm::makeIntrusiveRefCnt<Tree>();
      else if (At.useCount() > 1)
        At = llvm::makeIntrusiveRefCnt<Tree>(*At);
      return unshare(At->Children[(Index >> Tree::Shift) % Width], Index);
    }
  }

  template <typename Tree>
  static void compare(const Tree *A, const Tree *B, uint32_t Index,
                      llvm::SmallVectorImpl<uint32_t> &Into) {
    if (A == B)
      return;
    if constexpr (std::is_same_v<Tree, Leaf>) {
      Into.push_back(Index);
    } else {
      for (uint32_t I = 0; I < Width; ++I)
        compare(A ? A->Children[I].get() : nullptr,
                B ? B->Children[I].get() : nullptr, Index | I << Tree::Shift,
                Into);
    }
  }

  llvm::IntrusiveRefCntPtr<Node<Levels>> Root;
};

} // namespace gputidy

#endif
