! Input and output use their items, also in implied loops and with a status.
! RUN: %check=gpu-* %s -- | %expect %s

subroutine rows(n)
  real :: a(n, n), b(n)
  !$acc data create(a, b)
  !$acc kernels
  a = 1
  b = 2
  !$acc end kernels
  ! CHECK: :[[@LINE+1]]:{{.*}} warning: the host reads 'a', {{.*}} [gpu-acc-stale-data]
  write(10, *) ((a(i, j), i = 1, n), j = 1, n)
  ! CHECK: :[[@LINE+1]]:{{.*}} warning: the host reads 'b', {{.*}} [gpu-acc-stale-data]
  write(10, iostat=ios) b
  !$acc end data
end subroutine

subroutine restart(n, total)
  real :: a(n), b(n)
  !$acc data create(a, b)
  read(10, *, iostat=ios) (a(i), b(i), i = 1, n)
  if (ios /= 0) stop
  !$acc update device(b)
  !$acc parallel loop reduction(+:total)
  do i = 1, n
    ! CHECK: :[[@LINE+1]]:{{.*}} warning: device code reads 'a'{{.*}} [gpu-acc-stale-data]
    total = total + a(i) * b(i)
  end do
  !$acc end data
end subroutine
