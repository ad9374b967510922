/* -validate and -validate-against: whether each function still does what it did. */
#ifndef SRC_MIRRUN_VALIDATE_H
#define SRC_MIRRUN_VALIDATE_H

#include "mir/interpret/compare.h"
#include "src/mirrun/options.h"

enum { STATUS_DIFFERED = 2 };

/* What all the functions of a run share. */
typedef struct Validation Validation;

/* nullptr after an error, which it has printed.  `source` is the input. */
Validation *validation_open(const Options *options, const Source *source, bool colour);

/* Prints the summary if asked, and returns whether any function differed. */
bool validation_close(Validation *validation, bool summarize);

/* Follows one function through the passes, one pass behind.  Set the first four fields. */
typedef struct {
	Validation *validation; /* nullptr makes the calls below do nothing */
	size_t index;		/* of the function */
	uint64_t rewrite_limit;
	Diagnostics *diagnostics;

	Function *before;
	uint32_t pass_count; /* that `before` has been through */
	uint64_t rewrites;   /* that those passes made */
} Validator;

/* Call it after each pass, with the result. */
void validate_pass(Validator *validator, const Function *fn);

/* Call it last, with nullptr if the function failed.  -validate-against does its work here. */
void validate_finish(Validator *validator, const Function *fn);

#endif
