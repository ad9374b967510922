/* What a test file tells the runner: RUN, DEFINE, REQUIRES and lit's other keywords. */
#ifndef MIRTEST_SCRIPT_H
#define MIRTEST_SCRIPT_H

#include "src/mirtest/command.h"

typedef struct {
	VECTOR(RunLine) lines;
	Str exclusion; /* why REQUIRES or UNSUPPORTED rules the test out; empty if neither does */
	Loc exclusion_loc;
	bool expected_to_fail;
	uint64_t retries;
} Script;

/* Fills a zeroed Script, or logs a fault and returns false. */
bool script_read(Test *test, Script *script);

/* Whether `word`, followed by a colon, is addressed to the runner. */
bool is_script_keyword(Str word);

#endif
