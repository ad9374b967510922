/* Takes the tests in parallel, telling of each as it ends, and sums up. */
#ifndef MIRTEST_SUITE_H
#define MIRTEST_SUITE_H

#include "src/mirtest/discover.h"
#include "src/mirtest/script.h"

typedef struct {
	const TestFile *file;
	Result result;
	double seconds;
	Buffer log;
} Outcome;

/* Running, updating or linting.  What the user should know goes to the test's log. */
typedef Result TestAction(Test *test, const Script *script);

/* Says whether no test failed. */
bool suite_run(Arena *arena, const Options *options, TestFiles files, TestAction *action);

const char *result_name(Result result);

#endif
