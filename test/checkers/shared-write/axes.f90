! Two elements are one only if they agree along each axis.
! RUN: %check=gpu-* %s -- | %expect %s

subroutine periodic(p, m, n, l)
  real :: p(0:280, 0:280, 0:280)
  integer :: m, n, l, i, k
  !$acc parallel loop collapse(2) present(p)
  do i = 1, m
    do k = 1, l
      p(i, 0, k) = p(i, n, k)
      p(i, n + 1, k) = p(i, 1, k)
    end do
  end do
end subroutine

subroutine columns(u, n)
  real :: u(:, :, :)
  integer :: n, b, j
  !$acc parallel loop present(u)
  do b = 1, size(u, 3)
    u(1, 2, b) = 1
    !$acc loop seq
    do j = 3, n
      u(1, j, b) = u(1, j + 1, b)
    end do
  end do
end subroutine

subroutine inPlace(p, m, n)
  integer :: m, n, i, j
  real :: p(0:m + 1, 0:n + 1)
  !$acc parallel loop collapse(2) present(p)
  do j = 1, n
    do i = 1, m
      p(i, j) = p(i, j + 1)
      ! CHECK: :[[@LINE-1]]:{{.*}} [gpu-shared-write]
    end do
  end do
end subroutine
