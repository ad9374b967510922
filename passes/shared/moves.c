#include "passes/shared/moves.h"

#include "mir/encoding.h"

const Operand *moved_value(const Instr *instr)
{
	if (!instr_is(instr, TRAIT_plain_move))
		return nullptr;

	const Operand *source = instr_named(instr, NAME_src0);

	if (!source)
		return &instr->operands[1];
	return source == &instr->operands[1] || !instr_has_modifiers(instr) ? source : nullptr;
}

bool constant_part(int64_t whole, Subreg subreg, int64_t *part)
{
	if (!subreg) {
		*part = whole;
		return true;
	}
	if (subreg_bits(subreg) > 32 || subreg_offset(subreg) >= 64)
		return false;
	*part = sign_extend((uint64_t)whole >> subreg_offset(subreg), subreg_bits(subreg));
	return true;
}

bool operand_constant(const Function *fn, const Operand *operand, int64_t *value)
{
	if (is_imm(operand))
		return constant_part(operand->imm, NO_SUBREG, value);

	const Instr *move = is_reg(operand) ? reg_definition(fn, operand->reg) : nullptr;

	if (!move || !instr_is(move, TRAIT_move_immediate) || move->operands[0].reg != operand->reg)
		return false;

	const Operand *source = moved_value(move);

	return source && source == &move->operands[1] && is_imm(source) &&
	       constant_part(source->imm, operand->subreg, value);
}

Opcode move_opcode_for(RegClass result)
{
	const bool scalar = class_is_sgpr(result);

	if (class_is_agpr(result))
		return OP_COPY;
	switch (class_bits(result)) {
	case 16:
		return scalar ? OP_COPY : OP_V_MOV_B16_t16_e64;
	case 32:
		return scalar ? OP_S_MOV_B32 : OP_V_MOV_B32_e32;
	case 64:
		return scalar ? OP_S_MOV_B64 : OP_V_MOV_B64_PSEUDO;
	default:
		return OP_COPY;
	}
}

RegClass class_in_bank(const Subtarget *target, RegClass reg_class, Bank bank)
{
	if (bank == BANK_SGPR && class_bits(reg_class) == 32)
		return CLASS_SGPR_32;
	return subtarget_class(target, bank, class_bits(reg_class));
}

Reg look_through_copies(const Function *fn, Reg reg)
{
	/* Unreachable code may copy in a circle. */
	for (uint32_t steps = 0; steps < fn->regs.count; steps++) {
		const Instr *copy = reg_definition(fn, reg);

		if (!copy || (!instr_is_copy(copy) && copy->opcode != OP_SUBREG_TO_REG))
			break;
		reg = copy->operands[instr_is_copy(copy) ? 1 : 2].reg;
	}
	return reg;
}
