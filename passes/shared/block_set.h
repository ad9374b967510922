/* A set of blocks that lists them in the order added.  Lowering the count drops the newest. */
#ifndef PASSES_SHARED_BLOCK_SET_H
#define PASSES_SHARED_BLOCK_SET_H

#include "mir/function.h"

typedef struct {
	BlockList members;
	uint32_t *places; /* by block number */
} BlockSet;

static inline BlockSet block_set(Arena *arena, const Function *fn)
{
	return (BlockSet){ .places = ARENA_ARRAY(arena, uint32_t, fn->block_count) };
}

static inline bool block_set_has(const BlockSet *set, const Block *block)
{
	const uint32_t place = set->places[block->number];

	return place < set->members.count && set->members.items[place] == block;
}

/* False if it was there already. */
static inline bool block_set_add(Arena *arena, BlockSet *set, Block *block)
{
	if (block_set_has(set, block))
		return false;
	set->places[block->number] = set->members.count;
	vector_push(arena, &set->members, block);
	return true;
}

#endif
