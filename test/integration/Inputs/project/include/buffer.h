template <class T> struct Buffer {
  T *data;
  explicit Buffer(int count) { cudaMalloc(&data, count * sizeof(T *)); }
  ~Buffer() { cudaFree(data); }
};
