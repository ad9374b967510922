/* Edits that several rules make. */
#include "passes/fold_operands/fold.h"

/* The operand is kept rather than made anew, so that it keeps its place among the uses. */
void reduce_to_move(Instr *instr, Opcode opcode, const Operand *kept)
{
	const unsigned index = operand_index(kept);

	instr_truncate_operands(instr, index + 1);
	for (unsigned i = 1; i < index; i++)
		instr_remove_operand(instr, 1);
	instr_set_opcode(instr, opcode);
	instr_append_implicit_operands(instr);
}

static bool can_take_instead(const Function *fn, const Operand *use, Reg reg)
{
	const Operand instead = reg_operand(reg, use->subreg, 0);
	const RegClass wanted =
		subtarget_operand_class(&fn->target, use->parent->opcode, operand_index(use));

	if (use->subreg && class_with_part(reg_class(fn, reg), use->subreg) != reg_class(fn, reg))
		return false;
	return !wanted || (class_includes(wanted, operand_class(fn, &instead)) &&
			   (!reg_is_sgpr(fn, reg) ||
			    operand_is_legal(use->parent, operand_index(use), &instead)));
}

static bool can_stand_in(const Function *fn, Reg reg, Reg original)
{
	if (reg_class(fn, reg) != reg_class(fn, original))
		for_each_real_use (use, fn, original)
			if (!can_take_instead(fn, use, reg))
				return false;
	return true;
}

void erase_in_favour_of(Folder *folder, Instr *instr, Reg reg)
{
	Function *fn = folder->fn;
	const Reg result = instr->operands[0].reg;
	const Block *block = instr->block;

	if (!can_stand_in(fn, reg, result))
		build_copy(cursor_before(instr), result, use_operand(reg));
	instr_erase(instr);
	if (reg_definition(fn, result))
		return;
	reg_replace(fn, result, reg);
	/* A last use within a loop is no last use of a value from outside it. */
	if (repeats_without(folder, block, reg_definition(fn, reg)->block))
		reg_clear_kills(fn, reg);
}

void free_accumulator(Instr *instr, Opcode opcode)
{
	const bool gains_op_sel =
		opcode_has_operand(opcode, NAME_op_sel) && !instr_named(instr, NAME_op_sel);

	operand_untie(instr_named(instr, NAME_src2));
	instr_set_opcode(instr, opcode);
	if (gains_op_sel)
		instr_append(instr, imm_operand(0));
}
