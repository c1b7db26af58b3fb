#include "../common.F90"

module work
contains
  integer function refusal(n)
    !$acc routine seq
    integer, value :: n
    real, volatile :: own(5000)
    own(n) = 1
    refusal = 0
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
