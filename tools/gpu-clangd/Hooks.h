// clangd's libraries ship with no headers and no hooks, so the linker's --wrap
// puts our functions in the place of a few of theirs. CMakeLists.txt here names
// them. The link fails if clangd stops having one.

#ifndef GPUTIDY_CLANGD_HOOKS_H
#define GPUTIDY_CLANGD_HOOKS_H

#define ORIGINAL(Symbol) asm("__real_" Symbol)
#define REPLACEMENT(Symbol) asm("__wrap_" Symbol)

#endif
