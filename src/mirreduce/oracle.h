/* Runs the programs that say whether a candidate is still interesting. */
#ifndef SRC_MIRREDUCE_ORACLE_H
#define SRC_MIRREDUCE_ORACLE_H

#include "mir/support/process.h"
#include "src/mirreduce/specimen.h"

typedef struct {
	const Options *options;
	Arena arena;
	const char *folder, *path; /* where the programs find the candidate */
	const char *command;	   /* for the shell: the user's test or program */
	const char *own_command;   /* the same for mirrun */
	Str crash;		   /* how the first crash looked */
	Capture own, other;	   /* what the two printed last */
	Buffer objection;	   /* why the last candidate was not interesting */
	bool timed_out;		   /* in the last run */
	bool broken;		   /* nothing can be judged any more; `objection` says why */
} Oracle;

void oracle_open(Oracle *oracle, const Options *options);
void oracle_close(Oracle *oracle);

bool oracle_finds_interesting(Oracle *oracle, const Specimen *candidate);

#endif
