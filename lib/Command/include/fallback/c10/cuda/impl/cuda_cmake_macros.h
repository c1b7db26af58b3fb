// Only a build of PyTorch with CUDA generates this header. Its other headers
// need nothing from it.
