#include "../common.F90"

program main
  use common
  integer :: scratch(32), out(4096)
  call require_device()
  !$acc parallel loop gang private(scratch) copyout(out)
  do i = 1, 4096
    !$acc loop seq
    do k = 1, 32
      scratch(k) = i
    end do
    out(i) = sum(scratch)
  end do
  call verdict(all(out == [(32 * i, i = 1, 4096)]))
end program
