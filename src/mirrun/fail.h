/* Ending the program over a mistake that has no place in the input. */
#ifndef SRC_MIRRUN_FAIL_H
#define SRC_MIRRUN_FAIL_H

/* Prints "mirrun: error: ..." and exits with status 1. */
[[noreturn, gnu::format(printf, 1, 2)]]
void fail(const char *format, ...);

/* As fail, for something that llc has and mirrun lacks.  mirtest tells the two apart. */
[[noreturn, gnu::format(printf, 1, 2)]]
void fail_unsupported(const char *format, ...);
int unsupported_status(void);

#endif
