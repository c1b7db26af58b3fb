// What only some ranks receive has to reach the device too.
// RUN: %check=gpu-* %s -- | %expect %s

#include <mpi.h>

static void add(double *h, const double *halo, int n) {
#pragma acc parallel loop present(h, halo)
  for (int i = 0; i < n; ++i)
    h[i] += halo[i];
  // CHECK: :[[@LINE-1]]:{{.*}} warning: device code reads 'halo', but the host has changed it
}
void neverSent(double *h, double *halo, int n, int rank) {
#pragma acc data copy(h[0 : n]) copyin(halo[0 : n])
  {
    if (rank > 0)
      MPI_Recv(halo, n, MPI_DOUBLE, rank - 1, 0, MPI_COMM_WORLD, MPI_STATUS_IGNORE);
    add(h, halo, n);
  }
}

void sentUnderAnotherTest(double *h, double *halo, int n, int rank, int hasLeft) {
#pragma acc data copy(h[0 : n]) copyin(halo[0 : n])
  {
    if (rank > 0)
      MPI_Recv(halo, n, MPI_DOUBLE, rank - 1, 0, MPI_COMM_WORLD, MPI_STATUS_IGNORE);
    if (hasLeft) {
#pragma acc update device(halo[0 : n])
    }
#pragma acc parallel loop
    for (int i = 0; i < n; ++i)
      h[i] += halo[i];
  }
}

void readByOtherRanks(double *h, double *halo, int n, int rank) {
#pragma acc data copy(h[0 : n]) copyin(halo[0 : n])
  {
    if (rank == 0)
      MPI_Recv(halo, n, MPI_DOUBLE, 1, 0, MPI_COMM_WORLD, MPI_STATUS_IGNORE);
    if (rank > 0) {
#pragma acc parallel loop
      for (int i = 0; i < n; ++i)
        h[i] += halo[i];
    }
  }
}
