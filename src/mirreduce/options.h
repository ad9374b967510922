/* mirreduce's command line. */
#ifndef SRC_MIRREDUCE_OPTIONS_H
#define SRC_MIRREDUCE_OPTIONS_H

#include "mir/support/executable.h"
#include "mir/text/load.h"

/* What makes a file interesting. */
typedef enum {
	INTEREST_NONE,
	INTEREST_TEST,
	INTEREST_CRASH,
	INTEREST_DIFFERENCE,
	INTEREST_MISCOMPILE,
	INTEREST_RULE,
} Interest;

typedef struct {
	Arena arena;
	const char *input, *output;
	Interest interest;
	const char *subject; /* the command, program or rule that goes with `interest` */
	LoadOptions load;
	StrList flags; /* for the programs: the passes, and all else but the target */
	unsigned timeout;
	bool names_passes, verify_each, lenient, quiet;
} Options;

/* Exits on a mistake. */
void options_read(Options *options, char *const *arguments);
void options_check_target(Options *options);

/* The target and the other flags as words of a shell command, each after a space. */
void put_flags(Buffer *out, const Options *options);

#endif
