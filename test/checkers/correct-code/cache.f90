! REQUIRES: fortran
! RUN: %check='gpu-*' %s -- -acc | %expect %s

! nvfortran takes a cache directive in more places than flang does.

subroutine in_loop(a, b, n)
  integer :: n, i
  real :: a(n), b(n)
  !$acc parallel loop copyin(a) copy(b)
  do i = 2, n - 1
    !$acc cache(readonly: a(i-1:i+1))
    b(i) = a(i - 1) + a(i + 1)
  end do
end subroutine

subroutine in_kernels(a, w, n)
  integer :: n, i
  real :: a(n), w(4)
  !$acc kernels copy(a) copyin(w)
  !$ACC CACHE (w(1:4), &
  !$ACC&       a)
  do i = 1, n
    a(i) = a(i) * w(1)
  end do
  !$acc end kernels
end subroutine

subroutine in_routine(a, n)
  !$acc routine vector
  integer :: n, i
  real :: a(n), tile(32)
  !$acc cache(tile)
  !$acc loop vector
  do i = 1, 32
    tile(i) = a(i)
  end do
end subroutine

subroutine still_checked(a, w, n)
  integer :: n, i
  real :: a(n), w(4)
  !$acc parallel copy(a, w)
  !$acc cache(w)
  !$acc loop gang vector
  do i = 1, n
    w(1) = a(i)
    ! CHECK: :[[@LINE-1]]:{{.*}} warning: parallel iterations write different values to 'w'
  end do
  !$acc end parallel
end subroutine
