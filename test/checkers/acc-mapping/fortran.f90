! REQUIRES: fortran
! RUN: %check=gpu-acc-mapping %s -- | %expect %s
! RUN: %check=gpu-acc-mapping %s -- -acc -gpu=managed | %expect %s --check-prefix=MANAGED
! MANAGED-NOT: 'field'

module state
  use openacc
  type mesh
    real, allocatable :: cells(:)
  end type
  real, allocatable :: field(:), declared(:)
  !$acc declare create(declared)
contains
  subroutine never_mapped(n)
    real, allocatable :: a(:)
    allocate(a(n))
    !$acc update device(a)
    ! CHECK: [[@LINE-1]]:25: warning: 'update' needs 'a' on the device, but it is not mapped
  end subroutine

  subroutine freed_while_mapped(n)
    allocate(field(n))
    call acc_create(field)
    deallocate(field)
    ! CHECK: [[@LINE-1]]:5: warning: 'field' is freed while it is still mapped
  end subroutine

  subroutine component(n)
    type(mesh) :: m
    allocate(m%cells(n))
    !$acc parallel loop present(m%cells)
    ! CHECK: [[@LINE-1]]:33: warning: 'present' needs 'm%cells' on the device
    do i = 1, n
      m%cells(i) = 0
    end do
  end subroutine

  subroutine left_alone(given, n)
    real :: given(n)
    real, allocatable :: a(:)
    logical :: offload = .false.
    allocate(declared(n), a(n))
    !$acc update device(given, declared)
    !$acc update device(a) if_present
    !$acc update device(a) if(offload)
    call map_elsewhere(a)
    !$acc update device(a)
    deallocate(declared)
  end subroutine

  subroutine bounds_on_the_host(a)
    real :: a(:)
    integer :: n(1)
    n = shape(a)
    !$acc parallel loop default(present)
    do i = 1, n(1)
      a(i) = 0
    end do
  end subroutine

  subroutine balanced(n)
    real, allocatable, target :: a(:, :)
    real, pointer :: column(:)
    allocate(a(n, 0:3))
    !$acc enter data copyin(a)
    column => a(:, 2)
    !$acc update self(column, a(1:n, 0))
    call acc_delete(a)
  end subroutine
end module
