#include "mir/interpret/leeway.h"

#include "mir/interpret/value.h"

/* Fusing or regrouping drops such an instruction, or gives one a new register. */
static uint64_t loose_results_digest(const Function *fn)
{
	uint64_t digest = 0;

	for_each_block (block, fn)
		for_each_instr (instr, block)
			if (instr->flags & INSTR_LOOSE_ROUNDING && instr->operand_count &&
			    is_def(instr->operands) && instr_find_use(instr, REG_MODE))
				digest += mix(0, instr->operands[0].reg);
	return digest;
}

static bool moves_vector_to_scalar(const Function *fn, const Instr *instr)
{
	if (opcode_is_target_specific(instr->opcode) || !instr->operand_count ||
	    !is_def(instr->operands) || !reg_is_sgpr(fn, instr->operands[0].reg))
		return false;
	for_each_operand (operand, instr)
		if (is_use(operand) && operand->reg && reg_is_vgpr(fn, operand->reg))
			return true;
	return false;
}

static unsigned count_vector_to_scalar_moves(const Function *fn)
{
	unsigned count = 0;

	for_each_block (block, fn)
		for_each_instr (instr, block)
			count += moves_vector_to_scalar(fn, instr);
	return count;
}

static bool uses_addr64(const Function *fn)
{
	for_each_block (block, fn)
		for_each_instr (instr, block)
			if (instr_is(instr, TRAIT_mubuf) &&
			    str_find(opcode_name(instr->opcode), STR("_ADDR64")))
				return true;
	return false;
}

Leeway leeway_between(const Function *before, const Function *after)
{
	return (Leeway){
		.rounding = loose_results_digest(before) != loose_results_digest(after),
		.descriptor_format =
			uses_addr64(after) &&
			count_vector_to_scalar_moves(before) > count_vector_to_scalar_moves(after),
	};
}
