// Members and globals that hold a pointer or an array. What all the code that
// writes one puts there stands in for what a caller out of sight has left.

#ifndef GPUTIDY_FLOW_HOLDERS_H
#define GPUTIDY_FLOW_HOLDERS_H

#include "Machine/Machine.h"
#include "Program/Linker.h"
#include "llvm/ADT/MapVector.h"
#include <functional>

namespace gputidy::flow {

using namespace ir;

class Memory;

struct HolderFact {
  /// A block that stands for all those in the holder.
  Object *Model = nullptr;
  /// Their size, or the lower bound and the extent of each axis, in terms of
  /// the holder's siblings. Empty if no write has been measured.
  llvm::SmallVector<const Term *, 1> Measures;
  bool MeasuresDiffer = false;
  /// The holders whose pointers it is given.
  llvm::SmallSetVector<const Variable *, 2> Sources;
  /// The Parents of its writes.
  llvm::SmallSetVector<const Variable *, 2> Parents;
  /// Where a writer maps the block for good; null if none does.
  const Site *MappedAt = nullptr;
  bool MayBeUnmapped = false;
  /// The holder of the array, vector or table whose entries it stands for; null
  /// if it is a holder itself.
  const Variable *Table = nullptr;
  /// It may be given anything.
  bool IsSpoiled = false;
  /// All its writers have been run.
  bool IsSettled = false;

  /// Accounts for one more block that it may hold, which may be null.
  void add(Object *Block);
  bool isKnown() const { return IsSettled && !IsSpoiled && Model; }
};

/// A member or a global, with the address of a member's object.
struct Slot {
  const Variable *Named = nullptr;
  const Term *Owner = nullptr;
  int64_t Offset = 0;
  /// The member or global that the owner is; null if it is another object.
  const Variable *Parent = nullptr;
};

/// What the runs of a Program have learnt.
struct HolderFacts {
  llvm::MapVector<const Variable *, HolderFact> All;
  /// The symbols that stand for integer members and globals.
  llvm::MapVector<const Term *, Slot> Siblings;
  llvm::DenseMap<const Variable *, const Term *> Symbols;
  /// What stands for all the entries of a table, by its holder.
  llvm::DenseMap<const Variable *, const Variable *> Entries;
};

/// What one run learns of holders, and is told.
class Holders {
public:
  explicit Holders(Memory &Mem) : Mem(Mem) {}

  /// Says what is at an address.
  void name(const Term *Address, Slot Is);
  /// Bounds are as in HolderFact::Measures, for an array that knows its shape.
  void noteWrite(const Term *Address, const Term *Pointer,
                 llvm::ArrayRef<const Term *> Bounds = {});
  /// Says that what is at the address may be given anything.
  void spoil(const Term *Address);
  /// Makes a pointer of unknown origin like the blocks in its holder. Returns
  /// the bounds of an array, if they are known.
  llvm::SmallVector<const Term *> noteRead(const Term *Address,
                                           const Term *Pointer);
  /// Measures the writes whose siblings were set after them, and notes which
  /// blocks have been mapped since.
  void finish();

  std::function<const Term *(const Variable &)> AddressOfGlobal;
  /// See withFormula.
  std::function<const Term *(const Slot &, const Term *)> WithFormula;
  /// The entry point; null if the run is to teach nothing. Only its own writes
  /// are measured, since their sizes then owe nothing to a caller.
  const Function *Entry = nullptr;
  /// Runs of its callers have shown what its parameters hold.
  bool HasKnownCallers = false;
  llvm::DenseSet<const Variable *> Written;
  /// What was read before its holder was settled.
  llvm::MapVector<const Object *, const Variable *> Missed;

private:
  struct Write {
    Slot To;
    llvm::SmallVector<const Term *, 1> Measures;
  };

  /// The bytes of an object that hold a table's entries.
  struct Table {
    const Variable *Entries;
    Interval Bytes;
  };

  void addTable(const Variable &Holder, const Term *Start, const Term *Bytes);
  /// Also says that a pointer there leads to a table, if it does.
  Slot slotAt(const Term *Address, const Term *Pointer = nullptr);
  const Term *valueAt(const Term *Address, const Variable &Number);
  const Term *generalize(const Term *T, const Slot &Of);
  const Term *specialize(const Term *T, const Slot &Of);
  bool measure(const Write &Done);

  Memory &Mem;
  llvm::DenseMap<const Term *, Slot> Slots;
  llvm::MapVector<const Term *, Slot> Numbers;
  /// The holders of the tables that lie elsewhere, by their addresses.
  llvm::DenseMap<const Term *, const Variable *> TableHolders;
  /// By the address of their object.
  llvm::DenseMap<const Term *, llvm::SmallVector<Table, 1>> Tables;
  /// The entries that have been set to null, and the tables that have been
  /// given a new stream.
  llvm::SmallSetVector<const Term *, 2> Cleared;
  llvm::SmallSetVector<const Variable *, 1> GivenHandles;
  std::vector<Write> Unmeasured;
  /// The new blocks that the entry point itself has stored.
  std::vector<std::pair<const Object *, const Variable *>> Stored;
  llvm::DenseMap<const Object *, const Variable *> ReadFrom;
};

} // namespace gputidy::flow

#endif
