! RUN: %check=gpu-* %s -- -stdpar -acc -gpu=mem:separate | %expect %s
! RUN: %check=gpu-* %s -- -stdpar=multicore | %expect %s --check-prefix=HOST
! RUN: %check=gpu-* %s -- | %expect %s --check-prefix=HOST
! HOST-NOT: gpu-

module loops
  implicit none
contains
  subroutine locality(a, n, total)
    integer :: n, i, j
    real :: a(n, n), total, t, row(4), scale
    scale = 2
    do concurrent (j = 1:n, i = 1:n) local(t, row) local_init(scale) shared(a) reduce(+: total)
      t = a(i, j)
      row(1) = t * scale
      total = total + row(1)
    end do
    do concurrent (j = 1:n)
      t = a(1, j)
      do concurrent (i = 2:n, i /= j) local(row)
        row(1) = t
        a(i, j) = row(1)
      end do
    end do
  end subroutine

  subroutine scratch(a, n)
    integer :: n, i
    real :: a(n), row(4)
    do concurrent (i = 1:n)
      row(1) = a(i)
      ! CHECK: [[@LINE-1]]:7: warning: parallel iterations write different values to 'row' at the same address; give each its own [gpu-shared-write]
      a(i) = row(1) * row(1)
    end do
  end subroutine

  subroutine shared_scalar(a, n, t)
    integer :: n, i
    real :: a(n), t
    do concurrent (i = 1:n) shared(t)
      t = a(i)
      ! CHECK: [[@LINE-1]]:7: warning: parallel iterations share 't', and write different values to it; make it private [gpu-shared-write]
    end do
  end subroutine

  subroutine carried(a, n)
    integer :: n, i
    real :: a(n)
    do concurrent (i = 2:n)
      a(i) = a(i - 1)
      ! CHECK: [[@LINE-1]]:14: warning: iteration 1 reads element 1 of 'a' while iteration 0 writes it; write to another array [gpu-shared-write]
    end do
  end subroutine

  subroutine no_value(a, n)
    integer :: n, i
    real :: a(n), scale
    scale = 2
    do concurrent (i = 1:n) local(scale)
      a(i) = a(i) * scale
      ! CHECK: [[@LINE-1]]:21: warning: device code reads 'scale' before it has written its private copy; use 'firstprivate' [gpu-acc-stale-data]
    end do
  end subroutine

  subroutine past_the_end(n)
    integer :: n, i
    real, allocatable :: a(:)
    allocate(a(n))
    do concurrent (i = 1:n + 1)
      a(i) = 0
      ! CHECK: [[@LINE-1]]:7: warning: the 'do concurrent' loop writes 'a' up to byte 4,040, but it has only 4,036 when 'n' is 1,009 [gpu-out-of-bounds]
    end do
  end subroutine

  subroutine with_data_directives(n)
    integer :: n, i
    real, allocatable :: a(:)
    allocate(a(n))
    !$acc enter data create(a)
    do concurrent (i = 1:n)
      a(i) = 0
    end do
    print *, a(1)
    ! CHECK: [[@LINE-1]]:14: warning: the host reads 'a', but device code has changed it; add an 'update self' [gpu-acc-stale-data]
    !$acc exit data delete(a)
  end subroutine

  pure real function window(n)
    integer, intent(in) :: n
    real :: w(n)
    ! CHECK: [[@LINE-1]]:13: warning: 'w' has the run-time size 'n' in device code, so each thread takes it from the small device heap; give it a constant size [gpu-device-vla]
    w = 1
    window = w(1)
  end function

  subroutine calls(a, n)
    integer :: n, i
    real :: a(n)
    do concurrent (i = 1:n)
      a(i) = window(i)
    end do
  end subroutine
end module
