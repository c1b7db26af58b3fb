#include "../common.F90"

module work
contains
  integer function refusal(n)
    !$acc routine seq
    integer, value :: n
    real, pointer, volatile :: own(:)
    allocate(own(n), stat=refusal)
    if (refusal == 0) own(1) = 1
    refusal = min(refusal, 1)
  end function
end module

program main
  use common
  use work
  integer :: refused
  call require_device()
  n = 5000 / (1 + command_argument_count())
  refused = 0
  !$acc parallel loop gang vector reduction(+:refused)
  do i = 1, 1000
    refused = refused + refusal(n)
  end do
  call refusals(refused)
end program
