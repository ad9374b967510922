/*
 * Lanes leave a loop after different numbers of trips, and wait at a post-dominator for the rest.
 * Two loops that share a header have different waiting places, so natural loops are too coarse
 * here.
 */
#include "mir/analysis/order.h"
#include "passes/lane_masks/masks.h"

/* In reverse postorder, every block of a cycle lies within the span of some backward edge. */
static bool *find_repeating_blocks(Arena *arena, const Function *fn)
{
	const BlockList postorder = block_orders(arena, fn).postorder;
	uint32_t *ranks = ARENA_ARRAY(arena, uint32_t, fn->block_count);
	bool *may_repeat = ARENA_ARRAY(arena, bool, fn->block_count);
	uint32_t rank = 0, furthest = 0;

	for_each (block, &postorder)
		ranks[(*block)->number] = ++rank;
	for_each (block, &postorder) {
		for_each (edge, &(*block)->successors)
			furthest = MAX(furthest, ranks[edge->block->number]);
		may_repeat[(*block)->number] = furthest >= ranks[(*block)->number];
	}
	return may_repeat;
}

Cycles find_cycles(Arena *arena, const Function *fn)
{
	return (Cycles){ .arena = arena,
			 .dominators = dominator_tree(arena, fn),
			 .post_dominators = post_dominator_tree(arena, fn),
			 .may_repeat = find_repeating_blocks(arena, fn),
			 .stretch.blocks = block_set(arena, fn) };
}

/* Moves the limit on to the next post-dominator. */
static void lengthen(Cycles *cycles)
{
	Stretch *stretch = &cycles->stretch;

	vector_push(cycles->arena, &cycles->pending, stretch->limit);
	stretch->limit = dominator_node(&cycles->post_dominators, stretch->limit)->parent;
	while (cycles->pending.count) {
		const Block *block = vector_pop(&cycles->pending);

		for_each (edge, &block->successors) {
			stretch->returns_to_start |= edge->block == stretch->start;
			if (!block_set_add(cycles->arena, &stretch->blocks, edge->block))
				continue;
			stretch->dominator = nearest_common_dominator(
				&cycles->dominators, stretch->dominator, edge->block);
			if (edge->block != stretch->limit)
				vector_push(cycles->arena, &cycles->pending, edge->block);
		}
	}
}

/* Whether a use lies past the limit, or on a path that avoids it. */
static bool is_used_beyond(const Cycles *cycles, Reg reg, const Block *limit)
{
	for_each_use (use, cycles->stretch.start->function, reg)
		if (!block_dominates(&cycles->post_dominators, limit, use->parent->block))
			return true;
	return false;
}

const Stretch *cycle_left_by(Cycles *cycles, const Instr *definition)
{
	Stretch *stretch = &cycles->stretch;
	Block *start = definition->block;
	const Reg reg = definition->operands[0].reg;

	if (!cycles->may_repeat[start->number])
		return nullptr;
	if (stretch->start != start) {
		stretch->start = stretch->limit = stretch->dominator = start;
		stretch->returns_to_start = false;
		stretch->blocks.members.count = 0;
		block_set_add(cycles->arena, &stretch->blocks, start);
	}
	for_each_use (use, start->function, reg) {
		while (!stretch->returns_to_start && stretch->limit &&
		       !block_dominates(&cycles->post_dominators, stretch->limit,
					use->parent->block)) {
			stretch->last_safe_limit = stretch->limit;
			lengthen(cycles);
		}
	}
	return stretch->returns_to_start && is_used_beyond(cycles, reg, stretch->last_safe_limit)
		       ? stretch
		       : nullptr;
}
