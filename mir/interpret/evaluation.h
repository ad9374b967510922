/* What an arithmetic instruction gives in one lane, and which bits of that are undefined. */
#ifndef MIR_INTERPRET_EVALUATION_H
#define MIR_INTERPRET_EVALUATION_H

#include "mir/interpret/computation.h"

/* One lane's result, and its carry, SCC or comparison in bit 0. */
typedef struct {
	Datum result, flag;
} Outcome;

/* One serves all the lanes of an instruction. */
typedef struct {
	const Computation *computation;
	const Samples *samples;
	Datum sources[SOURCE_LIMIT];
	uint64_t undefined; /* all the sources' undefined bits together */
	Arguments arguments;
} Evaluation;

static inline Evaluation evaluation_start(const Computation *computation, const Samples *samples)
{
	return (Evaluation){ computation, samples,
			     .arguments = { .format = computation->type,
					    .result = computation->result,
					    .condition = computation->condition } };
}

/* `read` holds each source as its register or constant has it, before any modifier. */
Outcome evaluate_lane(Evaluation *evaluation, const Datum *read);

#endif
