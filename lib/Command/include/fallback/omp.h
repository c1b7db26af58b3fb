// The runtime routines of OpenMP 5.2, for a machine with no omp.h that Clang
// can use.

#pragma once

#include <stddef.h>

#ifdef __cplusplus
#define __GT_OMP_OR(Default) = Default
extern "C" {
#else
#define __GT_OMP_OR(Default)
#endif

#define __GT_OMP_ENUM(Name, ...) typedef enum Name { __VA_ARGS__ } Name
#define __GT_OMP_OPAQUE(Name)                                                  \
  typedef struct Name {                                                        \
    void *__state;                                                             \
  } Name

typedef __INTPTR_TYPE__ omp_intptr_t;
typedef __UINTPTR_TYPE__ omp_uintptr_t;

// Threads and teams.
__GT_OMP_ENUM(omp_sched_t, omp_sched_static = 1, omp_sched_dynamic,
              omp_sched_guided, omp_sched_auto,
              omp_sched_monotonic = 0x80000000u);
void omp_set_num_threads(int);
int omp_get_num_threads(void);
int omp_get_max_threads(void);
int omp_get_thread_num(void);
int omp_get_thread_limit(void);
int omp_in_parallel(void);
void omp_set_dynamic(int);
int omp_get_dynamic(void);
int omp_get_cancellation(void);
void omp_set_nested(int);
int omp_get_nested(void);
void omp_set_schedule(omp_sched_t, int);
void omp_get_schedule(omp_sched_t *, int *);
int omp_get_supported_active_levels(void);
void omp_set_max_active_levels(int);
int omp_get_max_active_levels(void);
int omp_get_level(void);
int omp_get_active_level(void);
int omp_get_ancestor_thread_num(int);
int omp_get_team_size(int);
void omp_set_num_teams(int);
int omp_get_num_teams(void);
int omp_get_max_teams(void);
int omp_get_team_num(void);
void omp_set_teams_thread_limit(int);
int omp_get_teams_thread_limit(void);

// Affinity.
__GT_OMP_ENUM(omp_proc_bind_t, omp_proc_bind_false, omp_proc_bind_true,
              omp_proc_bind_primary,
              omp_proc_bind_master = omp_proc_bind_primary, omp_proc_bind_close,
              omp_proc_bind_spread);
omp_proc_bind_t omp_get_proc_bind(void);
int omp_get_num_places(void);
int omp_get_place_num(void);
int omp_get_place_num_procs(int);
void omp_get_place_proc_ids(int, int *);
int omp_get_partition_num_places(void);
void omp_get_partition_place_nums(int *);
void omp_set_affinity_format(const char *);
size_t omp_get_affinity_format(char *, size_t);
void omp_display_affinity(const char *);
size_t omp_capture_affinity(char *, size_t, const char *);

// Tasks.
__GT_OMP_ENUM(omp_event_handle_t, __omp_event_max = __UINTPTR_MAX__);
typedef void *omp_depend_t;
int omp_get_max_task_priority(void);
int omp_in_explicit_task(void);
int omp_in_final(void);
void omp_fulfill_event(omp_event_handle_t);

// Devices and their memory.
enum { omp_initial_device = -1, omp_invalid_device = -2 };
int omp_get_num_procs(void);
void omp_set_default_device(int);
int omp_get_default_device(void);
int omp_get_num_devices(void);
int omp_get_device_num(void);
int omp_is_initial_device(void);
int omp_get_initial_device(void);
void *omp_target_alloc(size_t, int);
void omp_target_free(void *, int);
int omp_target_is_present(const void *, int);
int omp_target_is_accessible(const void *, size_t, int);
int omp_target_memcpy(void *, const void *, size_t, size_t, size_t, int, int);
int omp_target_memcpy_async(void *, const void *, size_t, size_t, size_t, int,
                            int, int, omp_depend_t *);
int omp_target_memcpy_rect(void *, const void *, size_t, int, const size_t *,
                           const size_t *, const size_t *, const size_t *,
                           const size_t *, int, int);
int omp_target_memcpy_rect_async(void *, const void *, size_t, int,
                                 const size_t *, const size_t *, const size_t *,
                                 const size_t *, const size_t *, int, int, int,
                                 omp_depend_t *);
int omp_target_associate_ptr(const void *, const void *, size_t, size_t, int);
int omp_target_disassociate_ptr(const void *, int);
void *omp_get_mapped_ptr(const void *, int);

// Locks.
__GT_OMP_OPAQUE(omp_lock_t);
__GT_OMP_OPAQUE(omp_nest_lock_t);
__GT_OMP_ENUM(omp_sync_hint_t, omp_sync_hint_none, omp_sync_hint_uncontended,
              omp_sync_hint_contended, omp_sync_hint_nonspeculative = 4,
              omp_sync_hint_speculative = 8, omp_lock_hint_none = 0,
              omp_lock_hint_uncontended, omp_lock_hint_contended,
              omp_lock_hint_nonspeculative = 4, omp_lock_hint_speculative = 8);
typedef omp_sync_hint_t omp_lock_hint_t;
void omp_init_lock(omp_lock_t *);
void omp_init_lock_with_hint(omp_lock_t *, omp_sync_hint_t);
void omp_destroy_lock(omp_lock_t *);
void omp_set_lock(omp_lock_t *);
void omp_unset_lock(omp_lock_t *);
int omp_test_lock(omp_lock_t *);
void omp_init_nest_lock(omp_nest_lock_t *);
void omp_init_nest_lock_with_hint(omp_nest_lock_t *, omp_sync_hint_t);
void omp_destroy_nest_lock(omp_nest_lock_t *);
void omp_set_nest_lock(omp_nest_lock_t *);
void omp_unset_nest_lock(omp_nest_lock_t *);
int omp_test_nest_lock(omp_nest_lock_t *);

// Allocators.
__GT_OMP_ENUM(omp_memspace_handle_t, omp_default_mem_space,
              omp_large_cap_mem_space, omp_const_mem_space,
              omp_high_bw_mem_space, omp_low_lat_mem_space,
              __omp_memspace_max = __UINTPTR_MAX__);
__GT_OMP_ENUM(omp_allocator_handle_t, omp_null_allocator, omp_default_mem_alloc,
              omp_large_cap_mem_alloc, omp_const_mem_alloc,
              omp_high_bw_mem_alloc, omp_low_lat_mem_alloc,
              omp_cgroup_mem_alloc, omp_pteam_mem_alloc, omp_thread_mem_alloc,
              __omp_allocator_max = __UINTPTR_MAX__);
__GT_OMP_ENUM(omp_alloctrait_key_t, omp_atk_sync_hint = 1, omp_atk_alignment,
              omp_atk_access, omp_atk_pool_size, omp_atk_fallback,
              omp_atk_fb_data, omp_atk_pinned, omp_atk_partition);
__GT_OMP_ENUM(omp_alloctrait_value_t, omp_atv_false, omp_atv_true,
              omp_atv_contended = 3, omp_atv_uncontended, omp_atv_serialized,
              omp_atv_sequential = omp_atv_serialized, omp_atv_private,
              omp_atv_all, omp_atv_thread, omp_atv_pteam, omp_atv_cgroup,
              omp_atv_default_mem_fb, omp_atv_null_fb, omp_atv_abort_fb,
              omp_atv_allocator_fb, omp_atv_environment, omp_atv_nearest,
              omp_atv_blocked, omp_atv_interleaved,
              omp_atv_default = __UINTPTR_MAX__);
typedef struct omp_alloctrait_t {
  omp_alloctrait_key_t key;
  omp_uintptr_t value;
} omp_alloctrait_t;
#define __GT_OMP_ALLOCATOR                                                     \
  omp_allocator_handle_t __GT_OMP_OR(omp_null_allocator)
omp_allocator_handle_t omp_init_allocator(omp_memspace_handle_t, int,
                                          const omp_alloctrait_t[]);
void omp_destroy_allocator(omp_allocator_handle_t);
void omp_set_default_allocator(omp_allocator_handle_t);
omp_allocator_handle_t omp_get_default_allocator(void);
void *omp_alloc(size_t, __GT_OMP_ALLOCATOR);
void *omp_aligned_alloc(size_t, size_t, __GT_OMP_ALLOCATOR);
void *omp_calloc(size_t, size_t, __GT_OMP_ALLOCATOR);
void *omp_aligned_calloc(size_t, size_t, size_t, __GT_OMP_ALLOCATOR);
void *omp_realloc(void *, size_t, __GT_OMP_ALLOCATOR, __GT_OMP_ALLOCATOR);
void omp_free(void *, __GT_OMP_ALLOCATOR);

// Other runtimes.
typedef void *omp_interop_t;
#define omp_interop_none ((omp_interop_t)0)
__GT_OMP_ENUM(omp_interop_property_t, omp_ipr_first = -9,
              omp_ipr_targetsync = -9, omp_ipr_device_context, omp_ipr_device,
              omp_ipr_platform, omp_ipr_device_num, omp_ipr_vendor,
              omp_ipr_vendor_name, omp_ipr_fr_name, omp_ipr_fr_id);
__GT_OMP_ENUM(omp_interop_rc_t, omp_irc_other = -6, omp_irc_type_str,
              omp_irc_type_ptr, omp_irc_type_int, omp_irc_out_of_range,
              omp_irc_empty, omp_irc_success, omp_irc_no_value);
__GT_OMP_ENUM(omp_interop_fr_t, omp_ifr_cuda = 1, omp_ifr_cuda_driver,
              omp_ifr_opencl, omp_ifr_sycl, omp_ifr_hip, omp_ifr_level_zero);
int omp_get_num_interop_properties(omp_interop_t);
omp_intptr_t omp_get_interop_int(omp_interop_t, omp_interop_property_t, int *);
void *omp_get_interop_ptr(omp_interop_t, omp_interop_property_t, int *);
const char *omp_get_interop_str(omp_interop_t, omp_interop_property_t, int *);
const char *omp_get_interop_name(omp_interop_t, omp_interop_property_t);
const char *omp_get_interop_type_desc(omp_interop_t, omp_interop_property_t);
const char *omp_get_interop_rc_desc(omp_interop_t, omp_interop_rc_t);

// Time, resources and tools.
__GT_OMP_ENUM(omp_pause_resource_t, omp_pause_soft = 1, omp_pause_hard);
__GT_OMP_ENUM(omp_control_tool_t, omp_control_tool_start = 1,
              omp_control_tool_pause, omp_control_tool_flush,
              omp_control_tool_end);
__GT_OMP_ENUM(omp_control_tool_result_t, omp_control_tool_notool = -2,
              omp_control_tool_nocallback, omp_control_tool_success,
              omp_control_tool_ignored);
double omp_get_wtime(void);
double omp_get_wtick(void);
int omp_pause_resource(omp_pause_resource_t, int);
int omp_pause_resource_all(omp_pause_resource_t);
int omp_control_tool(int, int, void *);
void omp_display_env(int);

#ifdef __cplusplus
}
#endif
