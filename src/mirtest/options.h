/* What the command line asks for. */
#ifndef MIRTEST_OPTIONS_H
#define MIRTEST_OPTIONS_H

#include "mir/support/executable.h"
#include "mir/support/vector.h"

enum { STATUS_PASSED = 0, STATUS_FAILED = 1, STATUS_USAGE = 2 };

typedef enum { MODE_RUN, MODE_LIST, MODE_UPDATE, MODE_LINT, MODE_COUNT } Mode;

typedef struct {
	Mode mode;
	StrList paths, features;
	const char *llc; /* nullptr for mirrun */
	const char *filter, *filter_out, *junit_path;
	unsigned workers, timeout, shard, shard_count;
	uint64_t line_count; /* for MODE_COUNT */
	bool show_all, quiet, validates;
	const char *mirrun, *mircheck, *mirtest;
} Options;

/* Exits if the arguments are wrong or only ask for help. */
Options options_read(Arena *arena, char *const *arguments);

#endif
