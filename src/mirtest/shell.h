/* Runs the RUN lines of a test.  A pipeline fails if any of its commands does. */
#ifndef MIRTEST_SHELL_H
#define MIRTEST_SHELL_H

#include "mir/support/process.h"
#include "src/mirtest/command.h"

typedef enum { LINE_PASSED, LINE_FAILED, LINE_UNSUPPORTED, LINE_TIMED_OUT } LineResult;

typedef struct {
	Test *test;
	const char *directory;
	StrList exports; /* as the settings of a Command */

	/* About the latest line: */
	Capture capture;
	Buffer transcript; /* the commands that ran, as a user's shell would take them */
	Str reason;	   /* why it did not pass */
	int status;	   /* of the command that `reason` blames */
} Shell;

/* Puts our own programs first in PATH, and lifts the limit on open files.  Call it before any
 * thread. */
void shell_prepare(Arena *arena, const Options *options);

Shell shell_new(Test *test, size_t capture_limit);
void shell_release(Shell *shell);

LineResult shell_run(Shell *shell, const RunLine *line);

/* Sets the reason to "cannot ACTION OBJECT" and what errno says, and returns false. */
bool shell_cannot(Shell *shell, const char *action, const char *object);

/* Logs why the latest line did not pass and, unless it is unsupported, its commands and output. */
void shell_log_failure(Shell *shell, const RunLine *line, LineResult result);

#endif
