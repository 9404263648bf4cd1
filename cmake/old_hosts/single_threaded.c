/* libstdc++'s headers read this flag, which came with glibc 2.32. Zero is always safe. */
__attribute__((visibility("hidden"))) char __libc_single_threaded = 0;
