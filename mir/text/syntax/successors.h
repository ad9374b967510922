/* The successors that a block has when it lists none.  -simplify-mir omits such a list. */
#ifndef MIR_TEXT_SUCCESSORS_H
#define MIR_TEXT_SUCCESSORS_H

#include "mir/function.h"

/* Set `arena`; the rest starts zeroed. */
typedef struct {
	Arena *arena;
	const Block **listed_for; /* by block number */
	BlockList blocks;
} ImpliedSuccessors;

/*
 * Fills `blocks` with those that the instructions name, then the next block if control can reach
 * the end.  Returns whether control can run off the end of the function instead.
 */
bool find_implied_successors(ImpliedSuccessors *implied, const Block *block);

#endif
