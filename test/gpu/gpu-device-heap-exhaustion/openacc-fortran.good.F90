#include "../common.F90"

module work
contains
  integer function refusal()
    !$acc routine seq
    real :: own(5000)
    own(1) = 1
    refusal = 0
  end function
end module

program main
  use common
  use work
  integer :: refused
  call require_device()
  refused = 0
  !$acc parallel loop gang vector reduction(+:refused)
  do i = 1, 1000
    refused = refused + refusal()
  end do
  call refusals(refused)
end program
