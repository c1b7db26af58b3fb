! The components of a mapped variable keep their own entries.
! RUN: %check=gpu-* %s -- -acc | %expect %s

subroutine boundaries(n)
  type grid
    real, allocatable :: e(:), h(:)
  end type
  type(grid) :: g
  integer :: n, i
  allocate(g%e(0:n + 1))
  allocate(g%h(0:n))
  g%e = 0
  g%h = 0
  !$acc enter data copyin(g)
  !$acc enter data copyin(g%e, g%h)
  g%e(0) = 1
  g%e(n + 1) = 2
  !$acc update device(g%e(0:0))
  !$acc parallel loop present(g)
  do i = 0, n
    g%h(i) = g%e(i + 1) - g%e(i)
    ! CHECK: :[[@LINE-1]]:{{.*}} warning: device code reads 'g%e', but the host has changed it
  end do
  !$acc exit data delete(g%e, g%h)
  !$acc exit data delete(g)
  print *, sum(g%h(1:n))
  ! CHECK: :[[@LINE-1]]:{{.*}} warning: the host reads 'g%h', but device code has changed it; copy it out
end subroutine
