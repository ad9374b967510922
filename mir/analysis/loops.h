/* Natural loops: a header, and the blocks that it dominates and that lead back to it. */
#ifndef MIR_ANALYSIS_LOOPS_H
#define MIR_ANALYSIS_LOOPS_H

#include "mir/analysis/dominators.h"

typedef struct Loop Loop;

struct Loop {
	Block *header;
	Loop *parent;
	uint32_t depth; /* 1 for an outermost loop */
	/* Loops are numbered densely, and this one holds those in [number, number + size). */
	uint32_t number, size;
};

typedef struct {
	Loop **innermost;     /* by block number */
	VECTOR(Loop *) loops; /* each before the loop around it */
} LoopForest;

LoopForest find_loops(Arena *arena, const Function *fn, const DominatorTree *dominators);

/* nullptr for a block in no loop. */
static inline Loop *block_loop(const LoopForest *forest, const Block *block)
{
	return forest->innermost[block->number];
}

static inline bool loop_contains(const LoopForest *forest, const Loop *loop, const Block *block)
{
	const Loop *inner = block_loop(forest, block);

	return inner && inner->number - loop->number < loop->size;
}

#endif
