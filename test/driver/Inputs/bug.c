#pragma acc routine seq
int bug(int n) {
  int list[n];
  return sizeof list;
}
