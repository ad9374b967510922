#include "passes/dead_instructions/live_physical.h"

#include "mir/target/halves.h"

/* A lane mask has the high half of each dword first. */
static void add_live_in(LivePhysical *live, const BlockLiveIn *live_in)
{
	const unsigned count = physical_half_count(live_in->reg);

	for (unsigned half = 0; half < count; half++)
		if (count == 1 || live_in->lanes >> (half ^ 1) & 1)
			bitset_add(live->halves, physical_first_half(live_in->reg) + half);
}

static bool is_free(const LivePhysical *live, Reg physical)
{
	return !halves_meet(live->halves, physical) && !reg_is_reserved(&live->reserved, physical);
}

/* Each move of a tuple's expansion also lists the tuple, of which it writes only its own part. */
static bool only_names_tuple(const Operand *def)
{
	const Operand *result = def->parent->operands;

	return is_implicit(def) && opcode_is_target_specific(def->parent->opcode) &&
	       is_physical(result) && is_def(result) && !is_implicit(result) &&
	       result->reg != def->reg && physical_contains(def->reg, result->reg);
}

void step_back_over(LivePhysical *live, const Instr *instr)
{
	for_each_operand (operand, instr) {
		if (is_physical(operand) && is_def(operand) && !only_names_tuple(operand))
			halves_remove(live->halves, operand->reg);
		if (operand->kind != OPERAND_REG_MASK)
			continue;
		for_each_bit (half, live->halves, HALF_COUNT) {
			const Reg alone = physical_at((unsigned)half, 1);

			if (!alone || mask_operand_clobbers(operand, alone))
				bitset_remove(live->halves, half);
		}
	}
	for_each_operand (operand, instr)
		if (is_physical(operand) && operand_reads(operand))
			halves_add(live->halves, operand->reg);
}

bool writes_live_physical(const LivePhysical *live, const Instr *instr)
{
	for_each_operand (operand, instr)
		if (is_physical(operand) && is_def(operand) && !is_free(live, operand->reg))
			return true;
	return false;
}

void add_live_outs(LivePhysical *live, Block *block)
{
	const bool returns = block->last && bundle_has(bundle_first(block->last), TRAIT_return);

	for_each (edge, &block->successors)
		for_each (live_in, &edge->block->live_ins)
			add_live_in(live, live_in);
	if (block->function->frame.saved_registers_known)
		for (size_t i = 0; i < COUNT_OF(live->halves); i++)
			live->halves[i] |= live->saved.never_saved[i] |
					   (returns ? live->saved.restored[i] : 0);
}
