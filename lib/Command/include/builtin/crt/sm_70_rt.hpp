// Clang's intrinsics include this, and need nothing of it.
