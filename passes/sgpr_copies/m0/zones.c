/*
 * For each constant, the other writers of $m0 cut the function into zones, within which no path
 * leads from one load of it to another through a different value.
 */
#include "passes/sgpr_copies/m0/loads.h"

BlockState *block_state(const Merge *merge, const Block *block)
{
	BlockState *state = &merge->blocks[block->number];

	if (state->turn != merge->turn)
		*state = (BlockState){ .writers = state->writers, .turn = merge->turn };
	return state;
}

static bool has_other_writer(const Merge *merge, const Block *block)
{
	const BlockState *state = block_state(merge, block);

	return state->writers > state->own_writers;
}

void visit_later(Merge *merge, Block *block)
{
	if (block_set_add(merge->pass->scratch, &merge->visited, block))
		vector_push(merge->pass->scratch, &merge->pending, block);
}

void begin_search(Merge *merge)
{
	merge->visited.members.count = merge->pending.count = 0;
}

/* Whether no other value is written in `above`, or on any way from there to `block`. */
static bool way_is_clear(Merge *merge, Block *above, const Block *block)
{
	if (!merge->has_other_values)
		return true;
	begin_search(merge);
	for (;; block = vector_pop(&merge->pending)) {
		for_each (predecessor, &block->predecessors) {
			if (has_other_writer(merge, *predecessor))
				return false;
			if (*predecessor != above)
				visit_later(merge, *predecessor);
		}
		if (!merge->pending.count)
			return true;
	}
}

static Block *top_of_zone(Merge *merge, Block *start)
{
	Block *block = start;

	while (!block_state(merge, block)->top) {
		Block *above = dominator_node(&merge->tree, block)->parent;

		if (above && way_is_clear(merge, above, block))
			block = above;
		else
			block_state(merge, block)->top = block;
	}

	Block *top = block_state(merge, block)->top;

	for (; start != block; start = dominator_node(&merge->tree, start)->parent)
		block_state(merge, start)->top = top;
	return top;
}

void join_zone(Merge *merge, Load *load)
{
	const Instr *writer = load->instr->previous;

	while (writer && !instr_modifies(writer, REG_M0))
		writer = writer->previous;
	if (writer) {
		const Load *earlier = merge->load_of[writer->id];

		load->leader = earlier && earlier->value == load->value ? earlier->leader : load;
	} else {
		BlockState *top = block_state(merge, top_of_zone(merge, load->instr->block));

		load->leader = top->leader = top->leader ? top->leader : load;
	}
	if (load->leader == load)
		load->first_unswept = load;
	else
		load->leader->last->next = load;
	load->leader->last = load;
}
