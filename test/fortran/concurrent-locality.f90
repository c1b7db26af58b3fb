! What `shared` and `local` demand holds, whatever the compiler would infer.
! RUN: %check=gpu-* %s -- -stdpar | %expect %s

subroutine sums(a, n, total, other)
  integer :: n, i
  real :: a(n), total, other
  do concurrent (i = 1:n) shared(a, total)
    total = total + a(i)
    ! CHECK: :[[@LINE-1]]:{{.*}} warning: parallel iterations share 'total'
  end do
  do concurrent (i = 1:n) shared(a, total)
    other = other + a(i) * total
  end do
end subroutine

subroutine products(a, out, n, m)
  integer :: n, m, i, k
  real :: a(n, m), out(n), beam, top
  beam = 1
  top = 0
  do concurrent (i = 1:n) local(beam)
    do k = 1, m
      beam = beam * a(i, k)
      ! CHECK: :[[@LINE-1]]:{{.*}} warning: {{.*}}'beam'
    end do
    out(i) = beam
  end do
  do concurrent (i = 1:n) local(top)
    do k = 1, m
      if (k == 1) top = 0
      top = max(top, a(i, k))
    end do
    out(i) = top
  end do
end subroutine
