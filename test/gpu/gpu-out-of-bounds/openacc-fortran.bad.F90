#include "../common.F90"

program main
  use common
  real :: x(64)
  call require_device()
  !$acc enter data create(x)
  !$acc parallel loop present(x)
  do i = 1, 128
    x(i) = 1
  end do
  !$acc exit data copyout(x)
  call verdict(x(64) == 1)
end program
