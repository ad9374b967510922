/* Which physical registers a function reads and writes.  Only virtual ones list their mentions. */
#ifndef MIR_ANALYSIS_CENSUS_H
#define MIR_ANALYSIS_CENSUS_H

#include "mir/function.h"

/* Sets of registers as the operands spell them: $vcc does not count for $vcc_lo. */
typedef struct {
	const uint64_t *read, *written;
} Census;

/* Fills a zeroed `census` on the first call, and returns it. */
const Census *take_census(Arena *arena, const Function *fn, Census *census);

#endif
