#include "../common.F90"

program main
  use common
  real :: x(64), y(64)
  integer :: state(1)
  call require_device()
  x = 0
  !$acc data copyin(x) copyout(y) create(state)
  call keep_busy(state)
  !$acc parallel loop async(1)
  do i = 1, 64
    x(i) = 1
  end do
  !$acc parallel loop async(2)
  do i = 1, 64
    y(i) = x(i)
  end do
  !$acc wait
  !$acc end data
  call verdict(y(64) == 1)
end program
