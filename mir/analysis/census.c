#include "mir/analysis/census.h"

const Census *take_census(Arena *arena, const Function *fn, Census *census)
{
	if (census->read)
		return census;

	uint64_t *read = bitset_new(arena, REG_COUNT), *written = bitset_new(arena, REG_COUNT);

	for_each_block (block, fn)
		for_each_instr (instr, block)
			for_each_operand (operand, instr)
				if (is_physical(operand) && !instr_is_debug(instr))
					bitset_add(is_def(operand) ? written : read, operand->reg);
	*census = (Census){ read, written };
	return census;
}
