/* What the command line and FILECHECK_OPTS ask for. */
#ifndef MIRCHECK_OPTIONS_H
#define MIRCHECK_OPTIONS_H

#include "mir/support/executable.h"
#include "mir/support/vector.h"

enum { STATUS_MATCHED = 0, STATUS_MISMATCHED = 1, STATUS_BAD_CHECKS = 2 };

/* In these two, a later value overrides an earlier one whatever their order on the command line. */
typedef enum { DUMP_NEVER, DUMP_FAIL, DUMP_ALWAYS, DUMP_HELP } DumpMode;
typedef enum { FILTER_ERROR, FILTER_ANNOTATION, FILTER_ANNOTATION_FULL, FILTER_ALL } DumpFilter;

typedef struct {
	const char *check_path, *input_path;
	StrList prefixes, comment_prefixes, implicit_nots, definitions;
	bool prefixes_given;
	bool allow_dag_overlap, allow_empty, allow_unused_prefixes;
	bool ignore_case, match_full_lines, strict_whitespace, scope_variables;
	bool warn_near_misses, colour;
	unsigned verbosity;
	DumpMode dump;
	DumpFilter dump_filter;
	uint32_t dump_context;
} Options;

/* Exits if the arguments are wrong or only ask for help. */
Options options_read(Arena *arena, char *const *arguments);

#endif
