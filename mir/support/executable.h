/* What the four programs say and do alike, apart from any input file. */
#ifndef MIR_SUPPORT_EXECUTABLE_H
#define MIR_SUPPORT_EXECUTABLE_H

#include "mir/support/buffer.h"

typedef struct {
	const char *name;
	int failure_status;
} Executable;

/* Each program defines it. */
extern const Executable this_executable;

/* Prints "NAME: error: ..." on a line of its own. */
[[gnu::format(printf, 1, 0)]]
void print_error_list(const char *format, va_list arguments);

/* Prints such a line, and exits with the failure status. */
[[noreturn, gnu::format(printf, 1, 2)]]
void give_up(const char *format, ...);

/* Writes `answer` to stdout, releases it and exits. */
[[noreturn]] void exit_with_answer(Buffer *answer);

[[noreturn]] void exit_with_version(void);

#endif
