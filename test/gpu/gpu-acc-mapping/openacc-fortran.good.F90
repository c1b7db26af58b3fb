#include "../common.F90"

program main
  use common
  real :: x(64)
  call require_device()
  x = 0
  !$acc parallel loop copy(x)
  do i = 1, 64
    x(i) = x(i) + 1
  end do
  call verdict(x(64) == 1)
end program
