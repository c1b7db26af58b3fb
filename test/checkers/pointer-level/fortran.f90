! REQUIRES: fortran
! RUN: %check=gpu-pointer-level %s -- | %expect %s

module right
  use iso_c_binding
  interface
    integer(c_int) function cudaMalloc(block, bytes) bind(c, name='cudaMalloc')
      import
      type(c_ptr) :: block
      integer(c_size_t), value :: bytes
    end function
    integer(c_int) function cudaMemcpy(to, from, bytes, kind) bind(c, name='cudaMemcpy')
      import
      type(c_ptr), value :: to, from
      integer(c_size_t), value :: bytes
      integer(c_int), value :: kind
    end function
    integer(c_int) function cudaFree(block) bind(c, name='cudaFree')
      import
      type(c_ptr), value :: block
    end function
  end interface
contains
  subroutine left_alone(h)
    real, target :: h(64)
    type(c_ptr) :: d
    i = cudaMalloc(d, c_sizeof(h))
    i = cudaMemcpy(d, c_loc(h), c_sizeof(h), 1)
    i = cudaFree(d)
  end subroutine
end module

subroutine wrong(h)
  use iso_c_binding
  interface
    integer(c_int) function get(block, bytes) bind(c, name='cudaMallocHost')
      import
      type(c_ptr), value :: block
      integer(c_size_t), value :: bytes
    end function
    integer(c_int) function copy(to, from, bytes, kind, stream) bind(c, name='cudaMemcpyAsync')
      import
      type(c_ptr) :: to, from
      integer(c_size_t), value :: bytes, stream
      integer(c_int), value :: kind
    end function
    integer(c_int) function release(block) bind(c, name='cudaFreeHost')
      import
      type(c_ptr) :: block
    end function
  end interface
  real, target :: h(64)
  type(c_ptr) :: d, p
  i = get(d, 256_c_size_t)
  ! CHECK: [[@LINE-1]]:11: warning: {{.*}}; drop the argument's 'value' attribute
  p = c_loc(h)
  i = copy(d, p, 256_c_size_t, 1, 0_c_size_t)
  ! CHECK: [[@LINE-1]]:12: warning: 'd' is the address of a pointer{{.*}}; give the argument the 'value' attribute
  i = release(d)
  ! CHECK: [[@LINE-1]]:15: warning: 'cudaFreeHost' is given 'd', the address of the pointer
end subroutine
