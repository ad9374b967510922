/*
 * Think of each assignment as a dye that runs down the edges.  A block takes the dye that reaches
 * it first, so the paths of two dyes never cross, and a block that two of them touch is a true
 * meeting.  From there a new dye runs, and we pour again until no more blocks are touched by two.
 */
#include "passes/lane_masks/meetings.h"

Meetings meetings_create(Arena *arena, const Function *fn)
{
	return (Meetings){ .arena = arena,
			   .origins = ARENA_ARRAY(arena, Block *, fn->block_count),
			   .upstream = block_set(arena, fn),
			   .seen = block_set(arena, fn) };
}

/* ---- The blocks that matter, in the order in which llc numbers their new registers ---- */

/* Collects all that leads to `goal` past no assignment, and in `seen` the assignments around it. */
static void look_upstream(Meetings *all, const BlockSet *assigned, Block *goal)
{
	all->upstream.members.count = all->seen.members.count = 0;
	block_set_add(all->arena, &all->upstream, goal);
	vector_push(all->arena, &all->stack, goal);
	while (all->stack.count) {
		const Block *block = vector_pop(&all->stack);

		all->origins[block->number] = nullptr;
		for_each (predecessor, &block->predecessors) {
			if (block_set_has(assigned, *predecessor))
				block_set_add(all->arena, &all->seen, *predecessor);
			else if (block_set_add(all->arena, &all->upstream, *predecessor))
				vector_push(all->arena, &all->stack, *predecessor);
		}
	}
}

/* A block waits on the stack, under a nullptr, until those that it saw first are listed. */
static void list_downstream(Meetings *all, Block *assignment)
{
	BlockList *stack = &all->stack;

	vector_push(all->arena, stack, assignment);
	while (stack->count) {
		const Block *block = vector_last(stack);

		if (!block) {
			stack->count--;
			vector_push(all->arena, &all->between, vector_pop(stack));
			continue;
		}
		vector_push(all->arena, stack, nullptr);
		for_each (edge, &block->successors)
			if (block_set_has(&all->upstream, edge->block) &&
			    block_set_add(all->arena, &all->seen, edge->block))
				vector_push(all->arena, stack, edge->block);
	}
	/* The last to be listed was the assignment itself. */
	all->between.count--;
}

static void note_unreached(Meetings *all, Block *block)
{
	if (!block_set_add(all->arena, &all->seen, block))
		return;
	all->origins[block->number] = block;
	vector_push(all->arena, &all->unreached, block);
}

/* ---- Pouring ---- */

/* The one dye on the edges into `block`, or the block itself if there are several. */
static Block *dye_arriving(const Meetings *all, Block *block)
{
	Block *first = nullptr;

	for_each (predecessor, &block->predecessors) {
		Block *dye = all->origins[(*predecessor)->number];

		if (first && dye && dye != first)
			return block;
		first = first ? first : dye;
	}
	return first;
}

/* True if an edge that runs backwards has shown up more meetings. */
static bool pour(Meetings *all)
{
	Block **origins = all->origins;

	for_each (block, &all->between)
		if (origins[(*block)->number] != *block)
			origins[(*block)->number] = nullptr;
	for (uint32_t i = all->between.count; i--;) {
		Block *block = all->between.items[i];

		if (!origins[block->number])
			origins[block->number] = dye_arriving(all, block);
	}
	all->found.count = 0;
	for_each (block, &all->between)
		if (origins[(*block)->number] != *block && dye_arriving(all, *block) == *block)
			vector_push(all->arena, &all->found, *block);
	for_each (block, &all->found)
		origins[(*block)->number] = *block;
	return all->found.count;
}

void find_meetings(Meetings *meetings, const BlockSet *assigned, Block *goal)
{
	meetings->between.count = meetings->unreached.count = 0;
	look_upstream(meetings, assigned, goal);
	for (uint32_t i = 0, count = meetings->seen.members.count; i < count; i++) {
		Block *assignment = meetings->seen.members.items[i];

		meetings->origins[assignment->number] = assignment;
		list_downstream(meetings, assignment);
	}
	note_unreached(meetings, goal);
	for (uint32_t i = meetings->between.count; i--;)
		for_each (predecessor, &meetings->between.items[i]->predecessors)
			note_unreached(meetings, *predecessor);
	while (pour(meetings))
		continue;
}
