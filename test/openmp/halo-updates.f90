! Updates beside MPI, with rows that the ranks share out.
! REQUIRES: fortran
! RUN: %check=gpu-* %s -- | %expect %s

subroutine never_copied_in(n)
  integer :: n
  real(8), allocatable :: f(:)
  allocate(f(n))
  f = 1
  !$omp target enter data map(alloc: f)
  !$omp target update from(f)
  ! CHECK: :[[@LINE-1]]:{{.*}} warning: this update overwrites 'f' on the host, but nothing has written its device copy
  !$omp target exit data map(delete: f)
end subroutine

subroutine halo_stays_on_host(rank, ranks)
  use mpi
  integer :: rank, ranks, rows, i, j, error
  real(8), allocatable :: f(:, :), g(:, :)
  rows = 100 / ranks
  allocate(f(100, 0:rows), g(100, rows))
  f = 0
  !$omp target data map(to: f) map(from: g)
  if (rank > 0) call mpi_recv(f(:, 0), 100, MPI_DOUBLE_PRECISION, rank - 1, 0, MPI_COMM_WORLD, MPI_STATUS_IGNORE, error)
  !$omp target teams distribute parallel do collapse(2)
  do j = 1, rows
    do i = 1, 100
      g(i, j) = f(i, j - 1)
      ! CHECK: :[[@LINE-1]]:{{.*}} warning: device code reads 'f', but the host has changed it
    end do
  end do
  !$omp end target data
end subroutine

subroutine rows_that_are_copied_for_mpi(n)
  use mpi
  integer :: n, i, error
  real(8), allocatable :: f(:, :)
  allocate(f(n, n))
  call mpi_bcast(f(1, :), n, MPI_DOUBLE_PRECISION, 0, MPI_COMM_WORLD, error)
  !$omp target teams distribute parallel do map(alloc: f)
  do i = 1, n
    f(2, i) = f(1, i)
    ! CHECK: :[[@LINE-1]]:{{.*}} warning: device code reads 'f' before anything has written its device copy
  end do
end subroutine
