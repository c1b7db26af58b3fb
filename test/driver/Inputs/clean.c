int clean(void) { int unused; }
