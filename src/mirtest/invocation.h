/* From a command as a RUN line has it to a program, its arguments and its environment. */
#ifndef MIRTEST_INVOCATION_H
#define MIRTEST_INVOCATION_H

#include "src/mirtest/shell.h"

/* The status that mirrun, when it stands in for llc, is told to use for what it lacks. */
#define UNSUPPORTED_STATUS 77

bool stands_in_for_llc(const Shell *shell, const Command *command);

/* `path` as seen from the shell's directory. */
const char *shell_path(const Shell *shell, Str path);

/* Leaves the streams unset. */
Launch invocation_make(const Shell *shell, const Command *command);

/* Appends the command in a form that the user can paste into a shell. */
void invocation_describe(const Shell *shell, const Command *command, const Launch *launch,
			 Buffer *out);

#endif
