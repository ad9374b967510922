/* mirrun's command line. */
#ifndef SRC_MIRRUN_OPTIONS_H
#define SRC_MIRRUN_OPTIONS_H

#include "mir/text/load.h"
#include "passes/registry.h"
#include "src/mirrun/unsupported.h"

typedef enum { CHANGES_HIDDEN, CHANGES_AS_BODIES, CHANGES_AS_DIFFS } ChangeStyle;

/* What a run can write beside the MIR. */
typedef enum { SIDE_REMARKS, SIDE_REPORT, SIDE_GRAPH, SIDE_FILE_COUNT } SideFile;

/* The options that only look on.  Zeroed, they ask for nothing. */
typedef struct {
	bool explain;
	StrList explain_filters;
	bool print_before[PASS_COUNT], print_after[PASS_COUNT];
	ChangeStyle changes;
	bool counts_rules, times_passes;
	const char *paths[SIDE_FILE_COUNT]; /* nullptr if not wanted; "" for stderr */
} WatchOptions;

typedef struct {
	Arena arena;
	const char *input, *output; /* "-" for stdin and stdout */
	LoadOptions load;
	PassList passes;
	uint32_t *settings; /* by setting index */
	unsigned threads;   /* 0 to choose by the size of the input */
	bool discards_output;
	bool simplify;
	bool verify_each;
	bool lenient;

	bool *disabled_rules; /* by rule index; nullptr if none is */
	uint64_t rewrite_limit;
	const char *bisect_command; /* or nullptr */
	StrList functions;	    /* empty for all */
	WatchOptions watch;

	bool validate;
	const char *validate_against; /* or nullptr */
	uint64_t validate_seed;
} Options;

/* Exits after a mistake, and after answering -help, -version or a -list option. */
void options_read(Options *options, char *const *arguments);

/* Exits on another target, or an unknown processor or feature. */
void options_check_target(Options *options);

#endif
