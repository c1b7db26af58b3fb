// Clang's CUDA headers include this one from cuRAND, which a small toolkit
// lacks. They need nothing in it.
