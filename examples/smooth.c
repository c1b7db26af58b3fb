#pragma acc routine seq
static double average(const double *in, double *window, int width) {
  double sum = 0;
  for (int k = 0; k < width; ++k)
    window[k] = in[k] / width;
  for (int k = 0; k < width; ++k)
    sum += window[k];
  return sum;
}

void smooth(const double *in, double *out, int n) {
  double window[5];
#pragma acc parallel loop copyin(in[0:n]) copyout(out[0:n - 4]) create(window)
  for (int i = 0; i < n - 4; ++i)
    out[i] = average(in + i, window, 5);
}
