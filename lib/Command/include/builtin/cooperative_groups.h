// Blocks, grids and tiles.

#pragma once
#pragma clang system_header

namespace cooperative_groups {

struct thread_group {
  __device__ static void sync();
  __device__ static unsigned size(), num_threads(), thread_rank();
};
struct thread_block : thread_group {
  __device__ static dim3 group_index(), thread_index(), group_dim(),
      dim_threads();
};
struct grid_group : thread_group {
  __device__ static bool is_valid();
  __device__ static unsigned num_blocks(), block_rank();
};
struct coalesced_group : thread_group {
  __device__ unsigned meta_group_rank() const, meta_group_size() const,
      ballot(int) const;
  __device__ int any(int) const, all(int) const;
  template <class T> __device__ T shfl(T, unsigned) const;
  template <class T> __device__ T shfl_up(T, unsigned) const;
  template <class T> __device__ T shfl_down(T, unsigned) const;
  template <class T> __device__ T shfl_xor(T, unsigned) const;
};
template <unsigned Size, class Parent = void>
struct thread_block_tile : coalesced_group {};

__device__ thread_block this_thread_block();
__device__ grid_group this_grid();
__device__ coalesced_group coalesced_threads();
__device__ thread_group tiled_partition(const thread_group &, unsigned);
template <unsigned Size>
__device__ thread_block_tile<Size> tiled_partition(const thread_group &);
template <class Group> __device__ void sync(const Group &);

template <class T> struct plus {};
template <class T> struct less {};
template <class T> struct greater {};
template <class Group, class T, class Operation>
__device__ T reduce(const Group &, T, Operation);

} // namespace cooperative_groups
