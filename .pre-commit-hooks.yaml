# pre-commit tags CUDA apart from C++, and a header also with its language.
- &hook
  id: gpu-tidy
  name: gpu-tidy
  description: Finds GPU memory bugs. Builds gpu-tidy once, which needs LLVM 22's development packages.
  entry: gpu-tidy
  language: python
  types_or: [cuda, c, c++]
  # Fragments such as .inl and .ipp have those tags too, but are no files to parse.
  files: \.(cu|cuh|c|cc|cp|cpp|cxx|c\+\+|C|CPP|h|hh|hpp|hxx)$
  # It runs files in parallel by itself, and shows a header's finding once.
  require_serial: true

- <<: *hook
  id: gpu-tidy-system
  description: Finds GPU memory bugs, with the gpu-tidy that is on the PATH.
  language: system
