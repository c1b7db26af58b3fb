// Ranges and teams are launches.
// REQUIRES: kokkos
// RUN: %check=gpu-* %s -- -isystem %kokkos | %expect %s
// RUN: %check=gpu-* %s --config='{CheckOptions: {gpu.DefaultSpaceIsGpu: false}}' -- -isystem %kokkos | count 0

#include <Kokkos_Core.hpp>
#include <vector>

using Vector = Kokkos::View<double *>;
using Matrix = Kokkos::View<double **>;

using Team = Kokkos::TeamPolicy<>::member_type;
using Scratch = Kokkos::View<double *, Kokkos::DefaultExecutionSpace::scratch_memory_space, Kokkos::MemoryUnmanaged>;
template <int N> using Box = Kokkos::MDRangePolicy<Kokkos::Rank<N>>;

void neighbours(Vector x, Vector y) {
  Kokkos::parallel_for(x.extent(0), KOKKOS_LAMBDA(int i) { y(i) = x(i + 1); });
  // CHECK: :[[@LINE-1]]:{{.*}} warning: 'parallel_for' uses element 1,009 of 'x', which has 1,009 elements when 'x.extent(0)' is 1,009
}
void before(int n) {
  Matrix a("a", n, n), b("b", n, n);
  Kokkos::parallel_for(Box<2>({1, 0}, {n, n}), KOKKOS_LAMBDA(int i, int j) { b(i, j) = a(i - 1, j); });
  Kokkos::parallel_for(Box<2>({1, 0}, {n, n}), KOKKOS_LAMBDA(int i, int j) { b(i, j) = a(i, j - 1); });
  // CHECK: :[[@LINE-1]]:{{.*}} warning: 'parallel_for' uses element -1 of 'a', which has 1,009 elements in dimension 1 when 'n' is 1,009
}
void swappedAxes() {
  Matrix a("a", 10, 20);
  Kokkos::parallel_for(Box<2>({0, 0}, {10, 20}), KOKKOS_LAMBDA(int i, int j) { a(j, i) = 0; });
  // CHECK: :[[@LINE-1]]:{{.*}} warning: 'parallel_for' uses element 19 of 'a', which has 10 elements in dimension 0
}
void fixedExtent(Kokkos::View<double *[3]> x) {
  Kokkos::parallel_for(x.extent(0), KOKKOS_LAMBDA(int i) {
    for (int d = 0; d <= 3; ++d)
      x(i, d) = 0;
      // CHECK: :[[@LINE-1]]:{{.*}} warning: 'parallel_for' uses element 3 of 'x', which has 3 elements in dimension 1
  });
}
void part(int n) {
  Vector x("x", 2 * n);
  auto half = Kokkos::subview(x, Kokkos::make_pair(0, n));
  Kokkos::parallel_for(n + 1, KOKKOS_LAMBDA(int i) { half(i) = 0; });
  // CHECK: :[[@LINE-1]]:{{.*}} warning: 'parallel_for' uses element 1,009 of 'half', which has 1,009 elements when 'n' is 1,009
}
void hostIndex(int n) {
  Vector x("x", n);
  auto here = Kokkos::create_mirror_view(x);
  for (int i = 0; i <= n; ++i)
    here(i) = i;
    // CHECK: :[[@LINE-1]]:{{.*}} warning: the host uses element 1,009 of 'here', which has 1,009 elements when 'n' is 1,009
  Kokkos::deep_copy(x, here);
}

void total(Vector x, Kokkos::View<double> sum) {
  Kokkos::parallel_for(x.extent(0), KOKKOS_LAMBDA(int i) { sum() += x(i); });
  // CHECK: :[[@LINE-1]]:{{.*}} warning: parallel iterations update 'sum' at the same address with no atomic, so updates are lost
}
void rowSums(Matrix a, Vector y, int n, int m) {
  Kokkos::parallel_for(Box<2>({0, 0}, {n, m}), KOKKOS_LAMBDA(int i, int j) { y(i) += a(i, j); });
  // CHECK: :[[@LINE-1]]:{{.*}} warning: parallel iterations update 'y' at the same address with no atomic, so updates are lost
}
void inPlace(Vector x, int n) {
  Kokkos::parallel_for(Kokkos::RangePolicy<>(1, n - 1), KOKKOS_LAMBDA(int i) { x(i) = x(i - 1) + x(i + 1); });
  // CHECK: :[[@LINE-1]]:{{.*}} warning: iteration 1 reads element 1 of 'x' while iteration 0 writes it; write to another array
}
void noValues(int n) {
  Vector x(Kokkos::view_alloc(Kokkos::WithoutInitializing, "x"), n);
  Kokkos::parallel_for(n, KOKKOS_LAMBDA(int i) { x(i) += 1; });
  // CHECK: :[[@LINE-1]]:{{.*}} warning: 'parallel_for' reads 'x', which nothing has written
}
void correctRanges(Vector x, Kokkos::View<double> sum, Kokkos::View<double *, Kokkos::MemoryTraits<Kokkos::Atomic>> bins, int n) {
  Kokkos::parallel_for(n, KOKKOS_LAMBDA(int i) {
    Kokkos::atomic_add(&sum(), x(i));
    bins(0) += 1;
  });
  double most;
  Kokkos::parallel_reduce(n, KOKKOS_LAMBDA(int i, double &own) { own = x(i) > own ? x(i) : own; }, Kokkos::Max<double>(most));
  Vector before(Kokkos::ViewAllocateWithoutInitializing("before"), n + 1);
  Kokkos::parallel_scan(n, KOKKOS_LAMBDA(int i, double &run, bool last) {
    if (last)
      before(i) = run;
    run += x(i);
    if (last && i == n - 1)
      before(n) = run;
  });
  Kokkos::parallel_for(n, KOKKOS_LAMBDA(int i) { x(i) = before(i + 1) - before(i) + most; });
}

void everyThread(Matrix a, Vector y, int n, int m) {
  Kokkos::parallel_for(Kokkos::TeamPolicy<>(n, Kokkos::AUTO), KOKKOS_LAMBDA(const Team &team) {
    const int row = team.league_rank();
    double sum;
    Kokkos::parallel_reduce(Kokkos::TeamThreadRange(team, m), [&](int j, double &own) { own += a(row, j); }, sum);
    y(row) += sum;
    // CHECK: :[[@LINE-1]]:{{.*}} warning: the threads of a team update 'y' at the same address with no atomic, so updates are lost
  });
}
void sharedByTeam(Matrix a, Vector y, int n, int m) {
  Kokkos::parallel_for(Kokkos::TeamPolicy<>(n, 128), KOKKOS_LAMBDA(const Team &team) {
    const int row = team.league_rank();
    Kokkos::parallel_for(Kokkos::TeamThreadRange(team, m), [&](int j) { y(row) += a(row, j); });
    // CHECK: :[[@LINE-1]]:{{.*}} warning: the threads of a team update 'y' at the same address with no atomic, so updates are lost
  });
}
void afterSingle(Matrix a, int n, int m) {
  Kokkos::parallel_for(Kokkos::TeamPolicy<>(n, Kokkos::AUTO), KOKKOS_LAMBDA(const Team &team) {
    Scratch pivot(team.team_scratch(0), 1);
    Kokkos::single(Kokkos::PerTeam(team), [&] { pivot(0) = team.league_rank(); });
    Kokkos::parallel_for(Kokkos::TeamThreadRange(team, m), [&](int j) { a(team.league_rank(), j) /= pivot(0); });
    // CHECK: :[[@LINE-1]]:{{.*}} warning: thread 32 reads element 0 of 'pivot', which thread 0 writes with no barrier between; add 'team_barrier()'
  });
}
void correctTeams(Matrix a, Vector y, int n, int m) {
  const auto policy = Kokkos::TeamPolicy<>(n, Kokkos::AUTO, 8).set_scratch_size(0, Kokkos::PerTeam(Scratch::shmem_size(m)));
  Kokkos::parallel_for(policy, KOKKOS_LAMBDA(const Team &team) {
    const int row = team.league_rank();
    Scratch line(team.team_scratch(0), m);
    Kokkos::parallel_for(Kokkos::TeamVectorRange(team, m), [&](int j) { line(j) = a(row, j); });
    team.team_barrier();
    double sum;
    Kokkos::parallel_reduce(Kokkos::TeamThreadRange(team, m), [&](int j, double &own) {
      double inner;
      Kokkos::parallel_reduce(Kokkos::ThreadVectorRange(team, m), [&](int k, double &lane) { lane += line(k); }, inner);
      own += inner * line(j);
    }, sum);
    Kokkos::single(Kokkos::PerTeam(team), [&] { y(row) += sum; });
    if (team.team_rank() == 0)
      y(row) *= 2;
  });
}

struct Particles {
  Kokkos::View<double *[3]> velocity;
  Kokkos::View<int **> cells;

  // Which count goes with which extent is out of sight.
  void kick(int count) {
    const auto v = velocity;
    Kokkos::parallel_for(count + 1, KOKKOS_LAMBDA(int i) {
      v(i, 0) += 1;
      v(i, 1) += 1;
    });
  }

  // No launch is in sight, but only device code has a team.
  KOKKOS_INLINE_FUNCTION void operator()(const Team &team) const {
    Kokkos::parallel_for(Kokkos::TeamThreadRange(team, cells(team.league_rank(), 0)),
                         [&](int i) { cells(team.league_rank(), i + 1) = 0; });
  }
};
