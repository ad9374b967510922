/*
 * A PHI of booleans chooses lane by lane, but a PHI of masks chooses for the whole wave.  So the
 * mask becomes a variable, to which each incoming block adds the bits of the lanes that are active
 * there.
 */
#include <stdlib.h>

#include "passes/lane_masks/masks.h"

typedef struct {
	Block *block;
	uint32_t position; /* of the block in the dominator tree */
	Reg mask;
	Reg merged; /* NO_REG if no other lanes can have come before, so that `mask` serves */
} Incoming;

typedef VECTOR(Incoming) IncomingList;

/* The mask that the operand is a copy of, or its own register; NO_REG if it is undefined. */
static Reg input_mask(const Function *fn, const Operand *operand)
{
	const Instr *definition = reg_definition(fn, operand->reg);

	if (!definition || definition->opcode == OP_IMPLICIT_DEF)
		return NO_REG;
	if (!instr_is_copy(definition))
		return operand->reg;

	const Operand *source = &definition->operands[1];

	if (!is_virtual(source) || source->subreg ||
	    !(is_boolean(fn, source->reg) || class_is_lane_mask(fn, reg_class(fn, source->reg))))
		return operand->reg;
	return reg_definition(fn, source->reg) ? source->reg : NO_REG;
}

static int by_position(const void *a, const void *b)
{
	return (int)((const Incoming *)a)->position - (int)((const Incoming *)b)->position;
}

/* Dominating blocks come first, so that their constants are known to the merges after them. */
static IncomingList list_inputs(Lowering *all, const Instr *phi)
{
	IncomingList inputs = {};

	all->incoming.members.count = 0;
	for_each_input (operand, phi) {
		Block *block = operand[1].block;
		const Incoming input = { block,
					 dominator_node(&all->cycles.dominators, block)->position,
					 input_mask(all->fn, operand), NO_REG };

		if (input.mask && block_set_add(all->pass->scratch, &all->incoming, block))
			vector_push(all->pass->scratch, &inputs, input);
	}
	if (inputs.count > 1)
		qsort(inputs.items, inputs.count, sizeof(Incoming), by_position);
	return inputs;
}

static bool is_inside(const Lowering *all, const Stretch *stretch, const Block *block)
{
	return block_set_has(&stretch->blocks, block) || block_set_has(&all->incoming, block);
}

void leave_undefined_around(Lowering *all, const Stretch *stretch)
{
	const DominatorTree *tree = &all->cycles.dominators;
	Block *above = stretch->dominator;

	for_each (block, &all->incoming.members)
		if (block_is_reachable(tree, *block))
			above = nearest_common_dominator(tree, above, *block);
	if (!is_inside(all, stretch, above)) {
		variable_leave_undefined(all->variable, above);
		return;
	}
	for_each (predecessor, &above->predecessors)
		if (!is_inside(all, stretch, *predecessor))
			variable_leave_undefined(all->variable, *predecessor);
}

static bool ends_divergently(const Block *block)
{
	for (const Instr *instr = block_first_terminator(block); instr; instr = instr->next)
		if (instr_is(instr, TRAIT_divergent_branch))
			return true;
	return false;
}

static void push_successors(Arena *arena, BlockList *pending, const Block *block)
{
	for_each (edge, &block->successors)
		vector_push(arena, pending, edge->block);
}

/* The blocks that a wave may run after some of its lanes have set out for `join`. */
static void find_blocks_on_the_way(Lowering *all, Block *join, const IncomingList *inputs)
{
	Arena *arena = all->pass->scratch;
	BlockList *pending = &all->cycles.pending;

	all->on_the_way.members.count = 0;
	block_set_add(arena, &all->on_the_way, join);
	for_each (input, inputs)
		if (block_set_add(arena, &all->on_the_way, input->block) &&
		    ends_divergently(input->block) &&
		    block_dominates(&all->cycles.post_dominators, join, input->block))
			push_successors(arena, pending, input->block);
	while (pending->count) {
		Block *block = vector_pop(pending);

		if (block_set_add(arena, &all->on_the_way, block))
			push_successors(arena, pending, block);
	}
}

static bool follows_other_lanes(const Lowering *all, const Block *block)
{
	for_each (predecessor, &block->predecessors)
		if (block_set_has(&all->on_the_way, *predecessor))
			return true;
	return false;
}

static void leave_side_entries_undefined(Lowering *all)
{
	all->outside.members.count = 0;
	for_each (block, &all->on_the_way.members) {
		if (!follows_other_lanes(all, *block))
			continue;
		for_each (predecessor, &(*block)->predecessors)
			if (!block_set_has(&all->on_the_way, *predecessor) &&
			    block_set_add(all->pass->scratch, &all->outside, *predecessor))
				variable_leave_undefined(all->variable, *predecessor);
	}
}

/* Returns how many of the inputs need merging. */
static unsigned assign_inputs(Lowering *all, const Instr *phi, const IncomingList *inputs)
{
	const Stretch *cycle = cycle_left_by(&all->cycles, phi);
	unsigned merges = 0;

	variable_restart(all->variable, phi->loc);
	if (cycle) {
		leave_undefined_around(all, cycle);
	} else {
		find_blocks_on_the_way(all, phi->block, inputs);
		leave_side_entries_undefined(all);
	}
	for_each (input, inputs) {
		if (cycle ||
		    (input->block != phi->block && follows_other_lanes(all, input->block))) {
			input->merged = reg_create(all->fn, all->mask_class);
			merges++;
		}
		vector_push(all->pass->scratch, &all->prolonged, input->mask);
		variable_assign(all->variable, input->block,
				input->merged ? input->merged : input->mask);
	}
	return merges;
}

static void replace_phi(Lowering *all, Instr *phi, Reg value)
{
	const Reg result = phi->operands[0].reg;
	const Cursor cursor = cursor_at(phi->block, block_first_non_phi(phi->block), phi);

	instr_erase(phi);
	if (awaits_conversion(all, value))
		build_copy(cursor, result, use_operand(value));
	else
		reg_replace(all->fn, value, result);
}

UNCONDITIONAL_RULE("si-i1-copies", lower_boolean_phi,
		   "turn a PHI of booleans into merges of lane masks");
static Verdict lower_boolean_phi(Lowering *all, Instr *phi)
{
	const Reg result = phi->operands[0].reg;
	const IncomingList inputs = list_inputs(all, phi);

	reg_set_class(all->fn, result, all->mask_class);

	const unsigned merges = assign_inputs(all, phi, &inputs);

	for_each (input, &inputs)
		if (input->merged)
			merge_at_end(all, input->block, phi,
				     (Merge){ input->merged,
					      variable_on_entry(all->variable, input->block),
					      input->mask });

	const Reg value = variable_on_entry(all->variable, phi->block);

	vector_push(all->pass->scratch, &all->prolonged, result);
	if (value != result)
		replace_phi(all, phi, value);
	return APPLIED_AS(all->pass, "%u of %u inputs merge with the lanes that came before",
			  merges, inputs.count);
}

void lower_boolean_phis(Lowering *all)
{
	InstrList phis = {};

	for_each_block (block, all->fn)
		for_each_phi (phi, block)
			if (is_boolean(all->fn, phi->operands[0].reg))
				vector_push(all->pass->scratch, &phis, phi);
	for_each (phi, &phis)
		TRY_WITH(all->pass, lower_boolean_phi, *phi, all, *phi);
	all->incoming.members.count = 0;
}
