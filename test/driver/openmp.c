// OpenMP's routines are declared, whether or not Clang has an omp.h.
// RUN: gpu-tidy %s -- -fopenmp --offload-arch=sm_80
// RUN: gpu-tidy %s -- -x c++ -fopenmp=libomp --offload-arch=gfx90a
// RUN: gpu-tidy %s -- -x c++ -std=c++98 -mp=gpu

#ifndef _OPENMP
#error The flag defines this.
#endif

#include <omp.h>
#include <stddef.h>

int teams(double *host, size_t bytes) {
  int count = 0;
#pragma omp target teams map(tofrom : count)
  count = omp_is_initial_device() ? 0 : omp_get_num_teams() + omp_get_team_num();
  const int device = omp_get_default_device();
  void *copy = omp_target_alloc(bytes, device);
  omp_target_memcpy_async(copy, host, bytes, 0, 0, device, omp_get_initial_device(), 0, (omp_depend_t *)0);
  omp_target_free(copy, device);

  omp_alloctrait_t traits[] = {{omp_atk_alignment, 64}, {omp_atk_fallback, omp_atv_null_fb}};
  omp_allocator_handle_t aligned = omp_init_allocator(omp_default_mem_space, 2, traits);
  omp_free(omp_alloc(bytes, aligned), aligned);
#ifdef __cplusplus
  omp_free(omp_calloc(1, bytes));
#endif

  omp_nest_lock_t lock;
  omp_init_nest_lock_with_hint(&lock, omp_sync_hint_contended);
  omp_set_schedule(omp_sched_guided, omp_get_proc_bind() == omp_proc_bind_close);
  return count + omp_pause_resource_all(omp_pause_soft);
}
