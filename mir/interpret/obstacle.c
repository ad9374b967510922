#include "mir/interpret/obstacle.h"

#include "mir/interpret/control.h"

static bool has_no_model(const Function *fn, const Operand *operand)
{
	if (is_virtual(operand))
		return !reg_class(fn, operand->reg);
	return is_physical(operand) &&
	       (operand->reg == REG_SRC_SCC || operand->reg == REG_SRC_VCCZ ||
		operand->reg == REG_SRC_EXECZ);
}

/* The verifier lets any register stand where a constant could. */
static bool is_short_tuple(const Function *fn, const Operand *operand)
{
	const OperandInfo *info = opcode_operand(operand->parent->opcode, operand_index(operand));

	return info && class_bits(info->classes[0]) > 64 && is_use(operand) &&
	       class_bits(operand_class(fn, operand)) == 32;
}

static Str instr_obstacle(Arena *arena, const Function *fn, const Instr *instr)
{
	if (instr_is(instr, TRAIT_generic))
		return STR("it has generic instructions");
	if (instr->opcode == OP_INLINEASM_BR ||
	    (instr_is(instr, TRAIT_branch) && !instr_is(instr, TRAIT_return) &&
	     !control_of(instr->opcode)))
		return arena_format(arena, "where %.*s goes is not known",
				    STR_ARG(opcode_name(instr->opcode)));
	for_each_operand (operand, instr)
		if (is_short_tuple(fn, operand))
			return arena_format(arena, "a register is too narrow for %.*s",
					    STR_ARG(opcode_name(instr->opcode)));
	for_each_operand (operand, instr)
		if (has_no_model(fn, operand) && !instr_is_debug(instr))
			return is_virtual(operand)
				       ? STR("it has registers without a class")
				       : arena_format(arena, "$%.*s is not modelled",
						      STR_ARG(physical_name(operand->reg)));
	return (Str){};
}

Str function_obstacle(Arena *arena, const Function *fn)
{
	Str obstacle = {};

	for_each_block (block, fn)
		for (const Instr *instr = block->first; instr && !obstacle.size;
		     instr = instr->next)
			obstacle = instr_obstacle(arena, fn, instr);
	return obstacle;
}
