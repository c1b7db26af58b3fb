! Timers and profiling wait for nothing.
! RUN: %check=gpu-* %s -- | %expect %s

subroutine timed(n)
  use openacc
  real :: a(n)
  !$acc data create(a)
  !$acc kernels async(1)
  a = 1
  !$acc end kernels
  call nvtxStartRange("copy")
  number = acc_get_device_num(acc_device_nvidia)
  ! CHECK: :[[@LINE+1]]:{{.*}} warning: {{.*}} queue 1 {{.*}} [gpu-missing-sync]
  !$acc update self(a)
  !$acc wait
  !$acc end data
end subroutine
