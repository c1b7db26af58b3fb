! A procedure's `declare` is a data region around its body.
! RUN: %check=gpu-* %s -- | %expect %s

subroutine smooth(u, n)
  real :: u(n), t(n)
  !$acc declare create(t) copy(u)
  !$acc parallel loop
  do i = 1, n
    t(i) = 2 * u(i)
  end do
  if (n == 1) return
  !$acc parallel loop
  do i = 1, n
    u(i) = t(i)
  end do
  return
end subroutine

subroutine total(u, n, s)
  real :: u(n), t(n)
  !$acc declare create(t) present(u)
  !$acc parallel loop
  do i = 1, n
    t(i) = 2 * u(i)
  end do
  ! CHECK: :[[@LINE+1]]:{{.*}} warning: the host reads 't', but device code has changed it{{.*}} [gpu-acc-stale-data]
  s = sum(t)
end subroutine

subroutine lasting(u)
  real :: u(100), r(100)
  real, save :: old(100)
  real, allocatable :: w(:)
  !$acc declare create(old, w) device_resident(r) deviceptr(u)
  allocate(w(100))
  !$acc parallel loop present(old, w, r)
  do i = 1, 100
    w(i) = old(i)
    r(i) = w(i)
    old(i) = u(i) + r(i)
  end do
  deallocate(w)
end subroutine

! A file's name does not change the numbers in it.
subroutine logged(rank)
  integer :: rank
  real :: a(64)
  character(8) :: names(64)
  n = 65
  open(10 + rank, file=names(n - 1), iostat=ios)
  !$acc parallel loop copyout(a)
  do i = 1, n
    ! CHECK: :[[@LINE+1]]:{{.*}} warning: {{.*}} [gpu-out-of-bounds]
    a(i) = 0
  end do
end subroutine

program main
  real :: u(100)
  u = 1
  call smooth(u, 100)
  print *, u(1)
end program
