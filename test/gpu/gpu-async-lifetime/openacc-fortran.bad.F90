#include "../common.F90"

program main
  use common
  real, allocatable, target :: source(:)
  real, allocatable, volatile :: next(:)
  real, target :: back(64)
  integer :: state(1)
  type(c_ptr) :: d, pinned
  interface
    type(c_ptr) function acc_malloc(bytes) bind(c)
      import
      integer(c_size_t), value :: bytes
    end function
    subroutine acc_free(d) bind(c)
      import
      type(c_ptr), value :: d
    end subroutine
    subroutine acc_memcpy_to_device_async(to, from, bytes, queue) bind(c)
      import
      type(c_ptr), value :: to, from
      integer(c_size_t), value :: bytes
      integer(c_int), value :: queue
    end subroutine
    subroutine acc_memcpy_from_device(to, from, bytes) bind(c)
      import
      type(c_ptr), value :: to, from
      integer(c_size_t), value :: bytes
    end subroutine
  end interface
  call require_device()
  allocate(source(256))
  source = 1
  pinned = c_loc(source)
  call pin(pinned, 1024)
  d = acc_malloc(c_sizeof(back))
  !$acc enter data create(state)
  call keep_busy(state)
  call acc_memcpy_to_device_async(d, c_loc(source), c_sizeof(back), 1)
  deallocate(source)
  ! The next block of that size takes its place.
  allocate(next(256))
  next(64) = 2
  !$acc wait
  !$acc exit data delete(state)
  call acc_memcpy_from_device(c_loc(back), d, c_sizeof(back))
  call acc_free(d)
  call unpin(pinned)
  call verdict(back(64) == 1)
end program
