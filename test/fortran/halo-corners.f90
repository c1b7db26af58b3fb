! Two queues meet in an array only if their indices do along every axis.
! RUN: %check=gpu-* %s -- | %expect %s

module grid
  integer :: sx, ex, sy, ey, lbx, ubx, lby, uby
contains
  subroutine split(a, b, c, d)
    integer :: a, b, c, d
    sx = a; ex = b; sy = c; ey = d
    lbx = sx - 2; ubx = ex + 2; lby = sy - 2; uby = ey + 2
  end subroutine

  subroutine corners(u, west, south)
    real, allocatable :: u(:, :), west(:, :), south(:, :)
    !$acc parallel loop collapse(2) default(present) async(1)
    do j = lby, uby
      do i = sx - 2, sx - 1
        u(i, j) = west(i, j)
      end do
    end do
    ! CHECK: :[[@LINE+1]]:{{.*}} warning: a kernel on queue 2 writes 'u' while a kernel on queue 1 {{.*}} [gpu-missing-sync]
    !$acc parallel loop collapse(2) default(present) async(2)
    do j = sy - 2, sy - 1
      do i = lbx, ubx
        u(i, j) = south(i, j)
      end do
    end do
    !$acc wait
  end subroutine

  subroutine faces(f, bottom, south, nx, ny, nz)
    real, allocatable :: f(:, :, :), bottom(:, :), south(:, :)
    !$acc parallel loop collapse(2) default(present) async(1)
    do j = 1, ny
      do i = 1, nx
        f(i, j, 0) = bottom(i, j)
      end do
    end do
    !$acc parallel loop collapse(2) default(present) async(2)
    do k = 1, nz
      do i = 1, nx
        f(i, 0, k) = south(i, k)
      end do
    end do
    !$acc wait
  end subroutine
end module
