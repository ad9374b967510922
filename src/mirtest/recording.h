/* Runs a test to learn what its checkers would be given. */
#ifndef MIRTEST_RECORDING_H
#define MIRTEST_RECORDING_H

#include "mir/support/map.h"
#include "src/mirtest/document.h"
#include "src/mirtest/script.h"

/* A RUN line that ends by checking MIR against the test's own directives. */
typedef struct {
	const RunLine *line;
	const Command *checker;
	StrList prefixes;
	Str output;
	Documents documents;
	Str *patterns; /* for each function, its generalized body */
	Map by_name;   /* indices into the functions */
} Recording;

typedef VECTOR(Recording) Recordings;

/*
 * Returns RESULT_PASS, or logs why the test cannot be updated.  Other lines that check the test
 * are left out, and share no prefix with a recording.
 */
Result record_test(Test *test, const Script *script, Recordings *recordings);

/* The index of the function with that key, or -1. */
int64_t recording_find(const Recording *recording, Str key);

#endif
