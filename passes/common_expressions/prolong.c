/* When a repeat goes, the earlier instruction's physical results must reach its readers. */
#include "passes/common_expressions/expressions.h"

static void drop_kills(const Instr *instr, Reg physical)
{
	for_each_operand (operand, instr)
		if (is_kill(operand) && regs_overlap(operand->reg, physical))
			operand_set_flags(operand, FLAG_KILL, false);
}

static bool kills_physical_register(const Instr *instr)
{
	for_each_operand (operand, instr)
		if (is_kill(operand) && is_physical(operand))
			return true;
	return false;
}

void follow_kills(Expressions *all, const Instr *instr, uint32_t position)
{
	if (kills_physical_register(instr))
		vector_push(all->pass->scratch, &all->killers, (Killer){ instr, position });
}

static void drop_kills_since(Expressions *all, uint32_t position, Reg physical)
{
	Killer *killers = all->killers.items;
	uint32_t kept = all->killers.count;

	while (kept && killers[kept - 1].position >= position)
		kept--;
	for (uint32_t i = kept; i < all->killers.count; i++) {
		drop_kills(killers[i].instr, physical);
		if (kills_physical_register(killers[i].instr))
			killers[kept++] = killers[i];
	}
	all->killers.count = kept;
}

static void drop_kills_everywhere(Expressions *all, Reg physical)
{
	for_each (done, &all->never_killed)
		if (*done == physical)
			return;
	vector_push(all->pass->scratch, &all->never_killed, physical);
	for_each_block (block, all->fn)
		for_each_instr (instr, block)
			drop_kills(instr, physical);
}

void prolong_physical_result(Expressions *all, const Sighting *earlier, const Operand *result)
{
	Block *block = result->parent->block;
	const bool is_needed = physical_result_is_needed(result);

	if (!is_needed && !is_implicit(result))
		return;
	operand_set_flags(&earlier->instr->operands[operand_index(result)], FLAG_DEAD, false);
	if (earlier->block == block) {
		drop_kills_since(all, earlier->position, result->reg);
		return;
	}
	drop_kills_everywhere(all, result->reg);
	if (!is_needed)
		return;
	for_each (live_in, &block->live_ins)
		if (live_in->reg == result->reg)
			return;
	vector_push(&block->function->arena, &block->live_ins,
		    (BlockLiveIn){ result->reg, block->loc, ALL_LANES });
}
