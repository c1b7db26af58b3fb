#include "Model/DeviceHeap.h"
#include "llvm/ADT/STLExtras.h"
#include "llvm/Support/MathExtras.h"
#include <cmath>

namespace gputidy {
namespace {

struct SizeClass {
  uint64_t Request;
  uint64_t Blocks;
};

} // namespace

// Live blocks in the default heap of an H200, CUDA 13.0, driver 580. Other heap
// sizes are scaled from these.
constexpr double MeasuredHeap = 8 << 20;
constexpr SizeClass Measured[] = {
    {1, 90670},   {64, 90670},  {65, 45335},  {128, 45335}, {256, 22667},
    {512, 11334}, {1024, 3778}, {2048, 3777}, {4096, 1888}, {8000, 944},
    {16384, 472}, {20000, 314}, {32768, 157}, {53264, 157}, {53268, 78},
    {90000, 78},  {106600, 52}, {131072, 52}, {262144, 26}, {1048576, 6},
    {4194304, 1}};

// The heap is cut into pages of about this size, and a large block takes whole
// pages.
constexpr uint64_t PagesMeasured = 157;
constexpr uint64_t PagePayload = 53264;
constexpr double PageShare = MeasuredHeap / PagesMeasured;

// Rounding must not turn an exact fit into a finding.
constexpr double Tolerance = 1e-9;

Footprint footprintOf(uint64_t RequestBytes) {
  const uint64_t Request = std::max<uint64_t>(RequestBytes, 1);
  const auto *Above = llvm::partition_point(
      Measured, [&](const SizeClass &C) { return C.Request < Request; });
  const bool Beyond = Above == std::end(Measured);
  const SizeClass &Below =
      !Beyond && Above->Request == Request ? *Above : Above[-1];
  const auto Bytes = static_cast<double>(Request);
  if (Request <= PagePayload)
    return {std::max(Bytes, MeasuredHeap / static_cast<double>(Below.Blocks)),
            MeasuredHeap / static_cast<double>(Above->Blocks)};

  // The fewest whole pages of which no more blocks fit than were measured.
  const uint64_t Pages = PagesMeasured / (Below.Blocks + 1) + 1;
  const double Least = std::max(Bytes, static_cast<double>(Pages) * PageShare);
  // The largest waste measured, at 1 MiB, is a third of the request.
  const double Most = std::ceil(Bytes * 4 / 3 / PagePayload) * PageShare;
  return {Least, std::max(Least, Most)};
}

bool exceedsHeap(const Footprint &Total, uint64_t HeapBytes) {
  return Total.AtLeast > static_cast<double>(HeapBytes) * (1 + Tolerance);
}

uint64_t heapCapacity(uint64_t RequestBytes, uint64_t HeapBytes) {
  return static_cast<uint64_t>(static_cast<double>(HeapBytes) *
                               (1 + Tolerance) /
                               footprintOf(RequestBytes).AtLeast);
}

uint64_t sufficientHeap(const Footprint &Total) {
  constexpr double Margin = 1.05;
  constexpr double Largest = 0x1p60;
  return llvm::PowerOf2Ceil(
      static_cast<uint64_t>(std::min(Total.AtMost * Margin, Largest)));
}

} // namespace gputidy
