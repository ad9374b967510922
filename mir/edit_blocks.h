/* Changes to the control-flow graph.  Branch instructions are the caller's to keep in step. */
#ifndef MIR_EDIT_BLOCKS_H
#define MIR_EDIT_BLOCKS_H

#include "mir/function.h"

/* An empty block with the next number, laid out after `after`, or first if that is nullptr. */
Block *block_create(Function *fn, Block *after, Loc loc);

/* Moves `first`, which may be nullptr, and all that follows it in its block to the empty `to`. */
void block_move_tail(Instr *first, Block *to);

void block_add_successor(Block *block, Block *successor, uint32_t probability);
/* The other edges keep their probabilities; see block_normalize_probabilities. */
void block_remove_successor(Block *block, Block *successor);

/* Hands every edge that leaves `from` to `to`, and tells the successors' PHIs. */
void block_transfer_successors(Block *from, Block *to);

/* The probability of one edge.  Edges that state none share what the others leave. */
uint32_t block_edge_probability(const Block *block, const Successor *edge);

/* Scales the probabilities to add up to one, rounding as llc does. */
void normalize_probabilities(Successor *edges, uint32_t count);

static inline void block_normalize_probabilities(Block *block)
{
	normalize_probabilities(block->successors.items, block->successors.count);
}

#endif
