! PGI maps a(n) as a(:n). A section means the same to all compilers.
! RUN: %check=gpu-* %s -- -acc | %expect %s

subroutine last_element(n)
  real, allocatable :: a(:, :)
  allocate(a(n, n))
  !$acc enter data create(a(n, n))
  !$acc kernels present(a)
  a = 0
  !$acc end kernels
  !$acc exit data delete(a)
end subroutine

subroutine first_column(n)
  real, allocatable :: a(:, :)
  allocate(a(n, 8))
  !$acc enter data create(a(:, 1))
  !$acc kernels present(a)
  ! CHECK: [[@LINE-1]]:25: warning: 'present' names a range of 'a' that is mapped only in part [gpu-acc-mapping]
  a = 0
  !$acc end kernels
  !$acc exit data delete(a)
end subroutine

subroutine not_copied_back(n)
  real :: a(n, n)
  !$acc data create(a(n, n))
  !$acc kernels
  a = 1
  !$acc end kernels
  !$acc end data
  print *, a
  ! CHECK: [[@LINE-1]]:12: warning: the host reads 'a', {{.*}} [gpu-acc-stale-data]
end subroutine
