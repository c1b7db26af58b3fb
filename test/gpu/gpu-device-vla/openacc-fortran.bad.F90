#include "../common.F90"

module windows
contains
  real function total(n)
    !$acc routine seq
    integer, value :: n
    real :: window(n)
    do k = 1, n
      window(k) = mod(k, 2)
    end do
    total = sum(window(1:n))
  end function
end module

program main
  use common
  use windows
  real :: out(100000)
  call require_device()
  n = 4096 / (1 + command_argument_count())
  !$acc parallel loop gang vector copyout(out)
  do i = 1, 100000
    out(i) = total(n)
  end do
  call verdict(out(100000) == 2048)
end program
