#include "passes/shared/physical.h"

#include "mir/analysis/nearby.h"

bool survives_until(const Instr *from, const Instr *to, Reg reg, unsigned distance)
{
	const Instr *instr = from->next;

	for (; distance && instr && instr != to && !instr_modifies(instr, reg); distance--)
		instr = instr->next;
	return instr == to;
}

const Instr *next_access(const Instr *from, Reg reg)
{
	while (from && !instr_find_use(from, reg) && !instr_modifies(from, reg))
		from = from->next;
	return from;
}

bool result_may_be_read(const Operand *result)
{
	const Instr *instr = result->parent;

	if (is_virtual(result))
		return reg_first_real_use(instr_function(instr), result->reg);
	if (is_dead(result))
		return false;
	if (!instr->next)
		return instr->block->successors.count;
	return physical_liveness_before(instr->next, result->reg, READER_DISTANCE) != NEARBY_DEAD;
}
