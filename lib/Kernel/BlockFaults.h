// What goes wrong among the threads of one block.
//
// A fault counts only if it shows for all the sizes that are tried, and for
// each size of the block that the launch and the kernel allow.

#ifndef GPUTIDY_KERNEL_BLOCKFAULTS_H
#define GPUTIDY_KERNEL_BLOCKFAULTS_H

#include "Kernel/Replay.h"

namespace gputidy {

struct BlockFault {
  enum Form : uint8_t {
    /// Thread makes Access, and OtherThread writes the same byte at Rival.
    Race,
    /// Thread gets to Sync, and OtherThread does not.
    Divergence,
    /// The same, where data decides.
    DataDivergence,
    /// Thread's shuffle reads OtherThread, which its mask leaves out.
    OutsideMask,
    /// Access reads shared memory that nothing has written.
    Garbage,
    /// Access is outside its shared array.
    Stray,
  };

  Form Is;
  const DeviceAccess *Access = nullptr;
  const DeviceAccess *Rival = nullptr;
  const Barrier *Sync = nullptr;
  Triple Thread = {};
  Triple OtherThread = {};
  const Object *Target = nullptr;
  int64_t Offset = 0;
  /// Of a race, the barrier before it. Races after one barrier are one mistake.
  int64_t Phase = 0;
  /// The write comes first, in the order of the program.
  bool WriteIsFirst = false;
  /// The threads are in one warp, or the other one has returned.
  bool IsInWarp = false;
  bool HasReturned = false;
  /// It is harmless on today's GPUs.
  bool IsStrict = false;

  const Region *In = nullptr;
  Triple Block = {};
  /// As in " when 'n' is 10,007".
  std::string When = {};

  /// As in "thread 3 of block 2", or without the first block.
  std::string describe(const Triple &Index) const;
};

const std::vector<BlockFault> &findBlockFaults(const Trace &Run);

// Each of these reads the log of one block.

/// Hazards.cpp
void findHazards(const Replay &Run, const BlockLog &Log,
                 std::vector<BlockFault> &Into);
/// Divergence.cpp
void findDivergence(const Replay &Run, const BlockLog &Log,
                    std::vector<BlockFault> &Into);
/// Garbage.cpp
void findGarbage(Replay &Run, const BlockLog &Log,
                 std::vector<BlockFault> &Into);

} // namespace gputidy

#endif
