/*
 * Draw each edge as an arch beside the layout, over the tops of the blocks that it jumps past.  If
 * the same arches stand over the tops of two blocks, no other edge enters or leaves the blocks
 * between them, which are therefore a corridor.
 *
 * One sweep down the layout keeps the open arches on a stack.  Those below the newest can only
 * close, so the set is one that was seen before exactly if its newest arch and its size are.
 */
#include "mir/analysis/corridors.h"

#include "mir/analysis/dominators.h"

typedef struct {
	uint32_t end; /* the first block that it no longer stands over */
	/* From the last time that this was the newest open arch: */
	uint32_t open_count;
	SpanList *doors;
} Arch;

typedef struct {
	Arena *arena;
	const Numbering *numbering;
	DominatorTree dominators, post_dominators;
	VECTOR(Arch) stack; /* a closed arch stays until it comes to the top */
	uint32_t *closing;  /* by block: how many arches end there */
	uint32_t open_count;
} Sweep;

static void open_arch(Sweep *sweep, uint32_t end)
{
	vector_push(sweep->arena, &sweep->stack, (Arch){ .end = end });
	sweep->closing[end]++;
	sweep->open_count++;
}

/* Opens the arches that first stand over the block after this one. */
static void open_arches(Sweep *sweep, uint32_t index)
{
	const BlockSpan *span = &sweep->numbering->spans[index];

	for_each (target, &span->successors)
		if (*target > index + 1)
			open_arch(sweep, *target);
	for_each (source, &span->predecessors)
		if (*source > index)
			open_arch(sweep, *source + 1);
	/* No corridor holds a block that is never reached, an exit, or a loop that never ends. */
	if (!block_is_reachable(&sweep->dominators, span->block) ||
	    !dominator_node(&sweep->post_dominators, span->block)->parent)
		open_arch(sweep, sweep->numbering->block_count);
}

static const SpanList *add_door(Sweep *sweep, uint32_t index)
{
	sweep->open_count -= sweep->closing[index];
	while (vector_last(&sweep->stack).end <= index)
		sweep->stack.count--;

	Arch *newest = &vector_last(&sweep->stack);

	if (newest->open_count != sweep->open_count) {
		newest->open_count = sweep->open_count;
		newest->doors = ARENA_NEW(sweep->arena, SpanList);
	}
	vector_push(sweep->arena, newest->doors, index);
	return newest->doors;
}

Corridors find_corridors(Arena *arena, const Function *fn, const Numbering *numbering)
{
	const uint32_t count = numbering->block_count;
	const Corridors corridors = { ARENA_ARRAY(arena, const SpanList *, count) };
	Sweep sweep = { .arena = arena,
			.numbering = numbering,
			.dominators = dominator_tree(arena, fn),
			.post_dominators = post_dominator_tree(arena, fn),
			.closing = ARENA_ARRAY(arena, uint32_t, count + 1) };

	/* One arch over everything keeps the stack from running empty. */
	open_arch(&sweep, count);
	for (uint32_t index = 0; index < count; index++) {
		corridors.doors[index] = add_door(&sweep, index);
		open_arches(&sweep, index);
	}
	return corridors;
}

uint32_t corridor_start(const Corridors *corridors, uint32_t block, uint32_t earliest)
{
	const SpanList *doors = corridors->doors[block];
	uint32_t low = 0, high = doors->count - 1;

	assert(earliest <= block);
	while (low < high) {
		const uint32_t middle = low + (high - low) / 2;

		if (doors->items[middle] < earliest)
			low = middle + 1;
		else
			high = middle;
	}
	return doors->items[low];
}
