! REQUIRES: fortran
! RUN: %check=gpu-acc-stale-data %s -- | %expect %s

subroutine no_update_self(n)
  real :: a(n)
  !$acc data create(a)
  !$acc kernels
  a = 1
  !$acc end kernels
  print *, sum(a)
  ! CHECK: [[@LINE-1]]:16: warning: the host reads 'a', but device code has changed it
  !$acc end data
end subroutine

subroutine no_update_device(n, total)
  real, allocatable :: a(:)
  allocate(a(n), source=0.0)
  !$acc enter data copyin(a)
  read *, a
  !$acc parallel loop reduction(+:total)
  do i = 1, n
    total = total + a(i)
    ! CHECK: [[@LINE-1]]:21: warning: device code reads 'a', but the host has changed it
  end do
  !$acc exit data delete(a)
end subroutine

subroutine created(n, out)
  real :: a(n), out(n)
  a = 2
  !$acc parallel loop create(a)
  do i = 1, n
    out(i) = a(i)
    ! CHECK: [[@LINE-1]]:14: warning: device code reads 'a' before anything has written its device copy
  end do
end subroutine

subroutine counters(n, a)
  real :: a(n, n)
  !$acc parallel loop
  do k = 1, n
    !$acc loop private(j, k)
    do j = 1, n
      a(j, k) = k
    end do
  end do
end subroutine

subroutine left_alone(n, out)
  real :: a(n, 2), out(n), scratch(3)
  !$acc data create(a)
  do step = 1, 10
    !$acc parallel loop private(scratch)
    do i = 1, n
      scratch = [1, 2, 3]
      where (scratch > 1) scratch = 0
      a(i, 1) = scratch(2)
    end do
    print *, size(a), lbound(a), kind(a), epsilon(a)
    !$acc update self(a(:, 1))
    out = a(:, 1)
  end do
  !$acc end data
end subroutine
