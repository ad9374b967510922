/*
 * Whether a copy from the vector bank should read the first lane, so that the scalar instructions
 * it feeds can stay, or take them all to the vector unit.
 *
 * Staying gains the length of that chain.  It costs a lane read for each dword, one for each copy
 * back to the vector bank, and one for each other value that is copied into the chain's busiest
 * instruction.  Those other copies are its siblings.  When a copy moves, its siblings lose the part
 * of their chains that goes with it, and some of them may no longer be worth keeping.
 */
#ifndef PASSES_SGPR_COPIES_SCORE_SCORE_H
#define PASSES_SGPR_COPIES_SCORE_SCORE_H

#include "passes/sgpr_copies/score/reach.h"

/* How far the gain must exceed the cost. */
enum { REQUIRED_MARGIN = 3 };

typedef struct {
	uint32_t vertex;
	uint32_t lane_reads;
	uint64_t source; /* equal for copies of the same value */

	/* The outcome, and the figures that settled it. */
	bool moves;
	uint32_t gain, exits, other_sources;
} Entry;

typedef VECTOR(Entry) Entries;

static inline uint32_t entry_gain_needed(const Entry *entry, uint32_t other_sources)
{
	return entry->lane_reads + entry->exits + other_sources + REQUIRED_MARGIN;
}

/* Gives the indices of the entries that move, in the order in which llc moves them. */
Numbers score_entries(Arena *arena, const FlowGraph *graph, Entries *entries);

#endif
