/*
 * A vector instruction computes only the active lanes, so it can serve for a later one only if each
 * lane that is active there was computed, and from the same values.  Structured control flow sees
 * to that, except after a loop.  Direct writes of $exec are followed along the dominating blocks.
 */
#include "passes/common_expressions/expressions.h"

/* How many writes of $exec a search passes before it gives up. */
enum { WIDENING_LIMIT = 64 };

/* A write of $exec that may turn on lanes which were off at some position after `since`. */
struct Widening {
	const Instr *instr;
	uint32_t since, position;
	const Widening *earlier;
};

static bool names_exec(const Operand *operand)
{
	return is_reg(operand) && regs_overlap(operand->reg, REG_EXEC);
}

/* A waterfall loop gives each lane one turn, so what it computes is there for all of them. */
static bool ends_in_waterfall(const Block *block)
{
	for (const Instr *instr = block_first_terminator(block); instr; instr = instr->next)
		if (instr_is(instr, TRAIT_repeats_waterfall))
			return true;
	return false;
}

static bool only_narrows(const Instr *instr)
{
	const Operand *operands = instr->operands;

	if (instr_is(instr, TRAIT_narrows_exec))
		return true;
	return (instr_is(instr, TRAIT_narrows_first_source) && names_exec(&operands[1])) ||
	       (instr_is(instr, TRAIT_narrows_second_source) && names_exec(&operands[2]));
}

/* The position at which the mask that `instr` restores was saved; 0 if it is no such mask. */
static uint32_t saved_at(const Lanes *lanes, const Instr *instr)
{
	const Operand *mask = &instr->operands[1];

	return instr_is(instr, TRAIT_moves_mask) && is_virtual(mask)
		       ? lanes->saved_at[reg_number(mask->reg)]
		       : 0;
}

static bool writes_exec_directly(const Instr *instr)
{
	return instr_is(instr, TRAIT_saves_exec) ||
	       ((instr_is_copy(instr) || instr_is(instr, TRAIT_salu)) && instr->operand_count > 1 &&
		is_def(instr->operands) && !is_implicit(instr->operands) &&
		names_exec(instr->operands));
}

static bool may_widen(const Instr *instr)
{
	const BlockList *predecessors = &instr->block->predecessors;

	if (!writes_exec_directly(instr) || only_narrows(instr))
		return false;
	if (instr_is(instr, TRAIT_terminator))
		return !ends_in_waterfall(instr->block);
	return predecessors->count != 1 || !ends_in_waterfall(predecessors->items[0]) ||
	       !block_has_successor(predecessors->items[0], predecessors->items[0]);
}

Lanes start_lanes(Arena *arena, const Function *fn)
{
	return (Lanes){ .graph = { .arena = arena, .fn = fn },
			.saved_at = ARENA_ARRAY(arena, uint32_t, fn->regs.count),
			.last = ARENA_ARRAY(arena, const Widening *, fn->block_count) };
}

void lanes_enter_block(Expressions *all, const Block *block)
{
	const Block *parent = dominator_node(&all->dominators, block)->parent;

	all->lanes.last[block->number] = parent ? all->lanes.last[parent->number] : nullptr;
}

void follow_lanes(Expressions *all, const Instr *instr, uint32_t position)
{
	Lanes *lanes = &all->lanes;
	const Widening **last = &lanes->last[instr->block->number];
	const bool saves = instr_is(instr, TRAIT_saves_exec) ||
			   (instr_is(instr, TRAIT_moves_mask) && names_exec(&instr->operands[1]));

	if (saves && is_virtual(instr->operands))
		lanes->saved_at[reg_number(instr->operands[0].reg)] = position;
	if (instr_find_def(instr, REG_EXEC))
		lanes->last_write = position;
	if (may_widen(instr)) {
		Widening *widening = ARENA_NEW(all->pass->scratch, Widening);

		*widening = (Widening){ instr, saved_at(lanes, instr), position, *last };
		*last = widening;
	}
}

/* Whether the instruction's results, or their validity, go lane by lane. */
static bool works_by_lane(const Function *fn, const Instr *instr)
{
	if (instr_is(instr, TRAIT_valu))
		return instr_find_use(instr, REG_EXEC);
	return instr->operand_count && is_def(instr->operands) &&
	       class_has_vector_registers(reg_class(fn, instr->operands[0].reg));
}

static Verdict check_not_widened(Expressions *all, const Sighting *earlier, const Instr *later)
{
	const Widening *widening = all->lanes.last[later->block->number];

	for (unsigned passed = 0; widening && widening->position > earlier->position; passed++) {
		if (widening->since < earlier->position || passed == WIDENING_LIMIT)
			return DECLINE(all->pass, "%s on the way may turn on lanes that were off",
				       describe_opcode(all->pass, widening->instr->opcode));
		widening = widening->earlier;
	}
	return APPLIED;
}

Verdict check_lanes(Expressions *all, const Sighting *earlier, const Instr *later)
{
	if (instr_is_convergent(later) && earlier->block != later->block)
		return DECLINE(all->pass, "other lanes may have been active in bb.%u",
			       earlier->block->number);
	if (!works_by_lane(all->fn, later))
		return APPLIED;
	if (instr_is_convergent(later) && all->lanes.last_write > earlier->position)
		return DECLINE(all->pass, "it reads across lanes, and $exec has changed");
	for_each_operand (operand, earlier->instr)
		if (is_virtual(operand) &&
		    lanes_see_different_rounds(&all->lanes.graph, operand->reg, earlier->block,
					       later->block))
			return DECLINE(all->pass, "lanes left the loop with different values of %s",
				       describe_reg(all->pass, operand->reg));
	return check_not_widened(all, earlier, later);
}
