/* Turns away old compilers with one message.  It needs no other header, for utils/find-compiler. */
#if defined(__clang__) ? __clang_major__ < 22 : __GNUC__ < 16
#error "mirrun is written in C23, and needs GCC 16 or clang 22"
#endif
