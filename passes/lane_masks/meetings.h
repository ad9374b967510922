/* Where the values that several blocks assign to one variable meet, on their way to a goal. */
#ifndef PASSES_LANE_MASKS_MEETINGS_H
#define PASSES_LANE_MASKS_MEETINGS_H

#include "passes/shared/block_set.h"

typedef struct {
	/* The blocks strictly after an assignment, up to the goal, in postorder. */
	BlockList between;
	/* Those of their predecessors, or the goal itself, that no assignment reaches. */
	BlockList unreached;
	/*
	 * By block number, for all those and their predecessors: the block whose value it has.  One
	 * of `between` that is its own origin is a meeting, and needs a PHI.
	 */
	Block **origins;

	Arena *arena;
	BlockSet upstream, seen;
	BlockList stack, found;
} Meetings;

Meetings meetings_create(Arena *arena, const Function *fn);

/* `goal` is not among the `assigned`. */
void find_meetings(Meetings *meetings, const BlockSet *assigned, Block *goal);

#endif
