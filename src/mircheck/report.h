/* Says what happened to each check: as messages, and as marks for the annotated input. */
#ifndef MIRCHECK_REPORT_H
#define MIRCHECK_REPORT_H

#include "src/mircheck/search.h"

typedef enum {
	OUTCOME_MISSING,
	OUTCOME_WRONG_LINE,
	OUTCOME_FORBIDDEN,
	OUTCOME_UNSEARCHABLE,
	OUTCOME_NEAREST, /* the last of those that tell of a failure */
	OUTCOME_MATCHED,
	OUTCOME_ABSENT,
	OUTCOME_OVERLAPPED,
} Outcome;

typedef struct {
	const Check *check;
	Outcome outcome;
	Range range;
	const char *note;
} Annotation;

typedef struct {
	Arena *arena;
	const Options *options;
	Str input;
	Diagnostics about_input;
	VECTOR(Annotation) annotations;
} Report;

/* `range` is the match or, if there is none, the part of the input that was searched. */
void report_outcome(Report *report, const Check *check, Outcome outcome, Range range,
		    const char *note);

#endif
