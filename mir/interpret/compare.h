/*
 * Whether two machine functions do the same, judged by running both on a simulated wavefront.
 * The inputs are samples, so a difference is real but agreement is no proof.
 */
#ifndef MIR_INTERPRET_COMPARE_H
#define MIR_INTERPRET_COMPARE_H

#include "mir/function.h"

/* From best to worst. */
typedef enum {
	AGREEMENT_UNCHANGED, /* the same instructions, so nothing was run */
	AGREEMENT_AGREED,
	AGREEMENT_NO_VERDICT,
	AGREEMENT_DIFFERED,
	AGREEMENT_COUNT,
} Agreement;

/* An instruction of each function, and what sets them apart.  Either may be nullptr. */
typedef struct {
	const Instr *before, *after;
	Str text;
} Contrast;

typedef struct {
	Agreement agreement;
	Str reason; /* why there is no verdict */
	/* Of a difference: */
	Contrast effect;  /* the store, call or return that shows it */
	Contrast parting; /* the first result that differs on the way there, if one was found */
	Str inputs;	  /* of the run, as its lane saw them */
} Comparison;

/*
 * `after` may give any value where `before` leaves one undefined, but not the other way round.
 * Both must have passed the verifier.  Each seed gives other inputs.  The texts live in `arena`.
 */
Comparison compare_functions(Arena *arena, const Function *before, const Function *after,
			     uint64_t seed);

#endif
