#include "mir/edit_blocks.h"

#include "mir/edit.h"

Block *block_create(Function *fn, Block *after, Loc loc)
{
	Block *block = ARENA_NEW(&fn->arena, Block);

	block->function = fn;
	block->number = fn->block_count++;
	block->loc = loc;
	block->previous = after;
	block->next = after ? after->next : fn->first_block;
	*(after ? &after->next : &fn->first_block) = block;
	*(block->next ? &block->next->previous : &fn->last_block) = block;
	return block;
}

void block_move_tail(Instr *first, Block *to)
{
	if (!first)
		return;

	Block *from = first->block;

	to->first = first;
	to->last = from->last;
	from->last = first->previous;
	*(from->last ? &from->last->next : &from->first) = nullptr;
	first->previous = nullptr;
	for_each_instr (instr, to)
		instr->block = to;
}

void block_add_successor(Block *block, Block *successor, uint32_t probability)
{
	Arena *arena = &block->function->arena;

	vector_push(arena, &block->successors, (Successor){ successor, probability });
	vector_push(arena, &successor->predecessors, block);
}

static void forget_predecessor(Block *block, const Block *predecessor)
{
	uint32_t at = 0;

	while (block->predecessors.items[at] != predecessor)
		at++;
	vector_remove(&block->predecessors, at);
}

static Successor *find_edge(const Block *block, const Block *successor)
{
	for_each (edge, &block->successors)
		if (edge->block == successor)
			return edge;
	return nullptr;
}

void block_remove_successor(Block *block, Block *successor)
{
	const Successor *edge = find_edge(block, successor);

	assert(edge && "not a successor");
	vector_remove(&block->successors, (uint32_t)(edge - block->successors.items));
	forget_predecessor(successor, block);
}

/* Makes the PHIs of `block` name `new_predecessor` where they named `old_predecessor`. */
static void block_rename_phi_inputs(Block *block, const Block *old_predecessor,
				    Block *new_predecessor)
{
	for_each_phi (phi, block)
		for_each_operand (operand, phi)
			if (operand->kind == OPERAND_BLOCK && operand->block == old_predecessor)
				operand_replace(operand, block_operand(new_predecessor));
}

void block_transfer_successors(Block *from, Block *to)
{
	for_each (edge, &from->successors) {
		block_add_successor(to, edge->block, edge->probability);
		forget_predecessor(edge->block, from);
		block_rename_phi_inputs(edge->block, from, to);
	}
	from->successors.count = 0;
	block_normalize_probabilities(to);
}

typedef struct {
	uint64_t known_sum;
	uint32_t unknown_count;
	uint32_t unknown_share;
} Tally;

static Tally tally(const Successor *edges, uint32_t count)
{
	Tally total = {};

	for (uint32_t i = 0; i < count; i++) {
		if (edges[i].probability == PROBABILITY_UNKNOWN)
			total.unknown_count++;
		else
			total.known_sum += edges[i].probability;
	}
	if (total.unknown_count && total.known_sum < PROBABILITY_ONE)
		total.unknown_share =
			(uint32_t)(PROBABILITY_ONE - total.known_sum) / total.unknown_count;
	return total;
}

uint32_t block_edge_probability(const Block *block, const Successor *edge)
{
	if (edge->probability != PROBABILITY_UNKNOWN)
		return edge->probability;
	return tally(block->successors.items, block->successors.count).unknown_share;
}

static uint32_t rounded_fraction(uint64_t part, uint64_t whole)
{
	return (uint32_t)((part * PROBABILITY_ONE + whole / 2) / whole);
}

void normalize_probabilities(Successor *edges, uint32_t count)
{
	const Tally total = tally(edges, count);
	const bool fits = total.unknown_count && total.known_sum <= PROBABILITY_ONE;

	for (Successor *edge = edges; count && edge < edges + count; edge++) {
		if (edge->probability == PROBABILITY_UNKNOWN)
			edge->probability = total.unknown_share;
		else if (!fits)
			edge->probability = total.known_sum ? rounded_fraction(edge->probability,
									       total.known_sum)
							    : rounded_fraction(1, count);
	}
}
