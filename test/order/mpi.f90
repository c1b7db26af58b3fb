! MPI in its three Fortran forms.
! REQUIRES: fortran
! RUN: %check=gpu-* %s -- | %expect %s

subroutine with_include(edge, n)
  implicit none
  include 'mpif.h'
  integer :: n, ierr
  real(8) :: edge(n)
  !$acc update host(edge) async(1)
  call mpi_barrier(mpi_comm_world, ierr)
  call mpi_send(edge, n, mpi_double_precision, 1, 0, mpi_comm_world, ierr)
  ! CHECK: :[[@LINE-1]]:{{.*}} warning: an MPI call reads 'edge' while a copy on queue 1
  !$acc wait
end subroutine

subroutine with_module(ghost, total, n)
  use mpi
  implicit none
  integer :: n, ierr, i, request
  real(8), allocatable :: ghost(:)
  real(8) :: total(n)
  !$acc host_data use_device(ghost)
  call mpi_irecv(ghost, size(ghost), mpi_real8, 1, 0, mpi_comm_world, request, ierr)
  !$acc end host_data
  !$acc parallel loop present(ghost, total) async(1)
  ! CHECK: :[[@LINE-1]]:{{.*}} warning: a kernel on queue 1 reads 'ghost' while a message on request 'request'
  do i = lbound(ghost, 1), ubound(ghost, 1)
    total(i) = ghost(i)
  end do
  call mpi_wait(request, mpi_status_ignore, ierr)
end subroutine

subroutine with_types(ghost, total, n)
  use mpi_f08
  implicit none
  integer :: n, i
  type(mpi_status) :: status
  real(8) :: ghost(n), total(n)
  !$acc data copyin(ghost) copyout(total)
  call mpi_recv(ghost, n, mpi_double_precision, 1, 0, mpi_comm_world, status)
  !$acc parallel loop
  do i = 1, n
    total(i) = ghost(i)
    ! CHECK: :[[@LINE-1]]:{{.*}} warning: device code reads 'ghost', but the host has changed it
  end do
  !$acc end data
end subroutine

subroutine component(n)
  use mpi
  implicit none
  type halo
    real(8), allocatable :: edge(:)
  end type
  type(halo), save :: own
  integer :: n, ierr, i
  allocate(own%edge(n))
  !$acc enter data create(own, own%edge)
  !$acc parallel loop present(own%edge) async(3)
  do i = 1, n
    own%edge(i) = i
  end do
  !$acc host_data use_device(own%edge)
  call mpi_send(own%edge, n, mpi_real8, 1, 0, mpi_comm_world, ierr)
  ! CHECK: :[[@LINE-1]]:{{.*}} warning: an MPI call reads {{.*}} while a kernel on queue 3
  !$acc end host_data
end subroutine

subroutine right(field, n)
  use mpi
  implicit none
  integer :: n, ierr, i, j, requests(2)
  real(8), asynchronous :: field(n, 0:n + 1)
  !$acc data present(field)
  !$acc update host(field(:, 1))
  call mpi_irecv(field(1, 0), n, mpi_real8, 1, 0, mpi_comm_world, requests(1), ierr)
  call mpi_isend(field(1, 1), n, mpi_real8, 1, 0, mpi_comm_world, requests(2), ierr)
  !$acc parallel loop collapse(2)
  do j = 2, n
    do i = 1, n
      field(i, j) = 2 * field(i, j)
    end do
  end do
  call mpi_waitall(2, requests, mpi_statuses_ignore, ierr)
  !$acc update device(field(:, 0))
  !$acc end data
end subroutine
