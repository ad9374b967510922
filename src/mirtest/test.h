/* One test file while it is read and run, and what became of it. */
#ifndef MIRTEST_TEST_H
#define MIRTEST_TEST_H

#include "mir/support/diagnostics.h"
#include "src/mirtest/options.h"

typedef enum {
	RESULT_PASS,
	RESULT_UNCHANGED,
	RESULT_UPDATED,
	RESULT_XFAIL,
	RESULT_UNSUPPORTED,
	RESULT_FAIL, /* the first of those that fail the suite */
	RESULT_XPASS,
	RESULT_TIMEOUT,
	RESULT_UNRESOLVED,
	RESULT_COUNT,
} Result;

typedef struct {
	const char *name; /* as messages show it */
	const char *path; /* absolute */
	bool was_named;	  /* on the command line, and not just found in a folder */
} TestFile;

typedef struct {
	const Options *options;
	const TestFile *file;
	Arena arena;
	Source source;
	Diagnostics log;    /* what the user is told */
	const char *folder; /* where its commands start, and %t lies */
	bool keeps_folder;
	double deadline;
} Test;

/* Reads the file and makes its folder, or logs why not.  Close the test either way. */
bool test_open(Test *test, const Options *options, const TestFile *file, bool colour);

/* Leaves the log's text to the caller. */
void test_close(Test *test);

/* Logs an error at `loc`, and returns false. */
[[gnu::format(printf, 3, 4)]]
bool test_error(Test *test, Loc loc, const char *format, ...);

/* Logs an error if it cannot. */
bool test_write_file(Test *test, const char *path, Str text);

#endif
