! OpenACC that flang rejects, though its meaning is clear. Each finding shows that a procedure is still analysed.
! RUN: %exits 1 gpu-tidy %s -- | %expect %s

subroutine cache(s)
  real :: a(8), b(8, 8)
  !$acc parallel
  !$acc cache(a)
  !$acc loop
  !$acc cache(b(1:8:2, :))
  do i = 1, 9
    a(i) = 0
    ! CHECK: [[@LINE-1]]:5: warning: the compute region writes 'a'
  end do
  !$acc end parallel
end subroutine

subroutine clauses(n)
  real :: a(8)
  s = 0
  !$acc parallel loop default(none) private(t, t) device_type(tesla) vector_length(32) copy(a,) reduction(-:s),
  do i = 1, 9
    t = a(i)
    ! CHECK: [[@LINE-1]]:9: warning: the compute region reads 'a'
    s = s - t * n
  end do
  print *, s
  !$acc end parallel loop
end subroutine

subroutine nests()
  real :: a(8, 8)
  !$acc parallel loop collapse(2)
  do concurrent (i = 1:8, j = 1:8)
    a(i, j) = 0
  end do
  !$acc parallel loop tile(4, 4)
  do j = 1, 8
    k = j
    do i = 1, 8
      a(i, k) = 0
    end do
  end do
  !$acc parallel loop collapse(2)
  do j = 1, 8
    !$acc loop vector
    do i = 1, 8
      a(i, j) = 0
    end do
  end do
  !$acc parallel loop collapse(2)
  do j = 1, 9
    k = j
    do i = 1, 8
      a(i, k) = 0
      ! CHECK: [[@LINE-1]]:7: warning: the compute region writes 'a'
    end do
  end do
end subroutine

subroutine no_counted_loop()
  real :: a(8)
  k = 0
  !$acc kernels
  !$acc loop
  a(:) = 0
  !$acc loop seq
  do
    if (a(1) == 0) exit
  end do
  !$acc end kernels
  !$acc routine(elsewhere) seq
  !$acc parallel loop gang
  !$acc loop vector
  do i = 1, 9
    a(i) = 0
    ! CHECK: [[@LINE-1]]:5: warning: the compute region writes 'a'
  end do
end subroutine
