/* How often each block is expected to run, from the probabilities on the edges. */
#ifndef MIR_ANALYSIS_FREQUENCY_H
#define MIR_ANALYSIS_FREQUENCY_H

#include "mir/analysis/dominators.h"

/*
 * By block number, scaled so that the busiest block has about 2^54; 0 for an unreachable block.
 * Sums of these are often equal on paper, so the rounding is llc's.  A cycle that has several
 * entries counts as running once.
 */
const uint64_t *block_frequencies(Arena *arena, const Function *fn,
				  const DominatorTree *dominators);

#endif
