/* Keeps --update from recording a miscompile as the right answer. */
#ifndef MIRTEST_VALIDATION_H
#define MIRTEST_VALIDATION_H

#include "src/mirtest/shell.h"

/*
 * `line` has just printed `output` in this shell.  False, after logging why, if mirrun finds that
 * its passes changed what some function does.  Where mirrun has no verdict, the output stands.
 */
bool output_is_valid(Shell *shell, const RunLine *line, Str output);

#endif
