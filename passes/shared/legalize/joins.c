/*
 * PHI, REG_SEQUENCE and INSERT_SUBREG become copies in the end.  Giving their inputs the bank of
 * the result makes those copies free, and shows the crossings to the passes that can fold them.
 */
#include "passes/shared/constant_copy.h"
#include "passes/shared/legalize/operands.h"
#include "passes/shared/moves.h"

static bool holds_nothing(const Function *fn, Reg reg)
{
	const Instr *origin = reg_definition(fn, look_through_copies(fn, reg));

	return origin && origin->opcode == OP_IMPLICIT_DEF;
}

bool copy_operand_to_class(Pass *pass, Cursor cursor, const Operand *operand, RegClass wanted)
{
	Function *fn = pass->fn;
	const RegClass own = reg_class(fn, operand->reg);

	if (class_with_part(own, operand->subreg) == wanted)
		return false;

	const bool copies_part = operand->subreg && class_bits(own) != class_bits(wanted);
	const Operand source = copies_part ? read_again(fn, operand) : read_whole(fn, operand);
	const Instr *definition = reg_definition(fn, source.reg);
	Instr *copy = build_copy(cursor, reg_create(fn, wanted), source);
	int64_t constant;

	operand_set_reg(operand, copy->operands[0].reg);
	if (copies_part)
		operand_set_subreg(operand, NO_SUBREG);
	if (!definition)
		return true;
	if (instr_is(definition, TRAIT_move_immediate) && wanted != CLASS_VReg_1 &&
	    defined_constant(definition, &constant))
		fold_constant_into_copy(pass, copy, constant);
	/* The copy writes only the active lanes, so it must not drift across a change of $exec. */
	if (instr_is_copy(copy) && !holds_nothing(fn, source.reg))
		instr_append(copy, reg_operand(REG_EXEC, NO_SUBREG, FLAG_IMPLICIT));
	return true;
}

Cursor cursor_for_phi_input(const Operand *input)
{
	Block *predecessor = input[1].block;

	return cursor_at(predecessor, block_first_terminator(predecessor), input->parent);
}

/* The input that sets the width of all: the last vector one, else the last, else nullptr. */
static const Operand *leading_input(const Function *fn, const Instr *phi)
{
	const Operand *vector = nullptr, *last = nullptr;

	for_each_input (input, phi) {
		if (!is_virtual(input))
			continue;
		last = input;
		if (class_has_vector_registers(reg_class(fn, last->reg)))
			vector = last;
	}
	return vector ? vector : last;
}

static RegClass class_for_input(const Function *fn, const Operand *input, RegClass common,
				bool leader_is_part)
{
	/* A part of a wider register says nothing about the width of the other inputs. */
	if (common != CLASS_VReg_1 && (leader_is_part || input->subreg))
		return class_in_bank(&fn->target, reg_class(fn, input->reg), class_banks(common));
	return common;
}

bool legalize_phi_inputs(Pass *pass, Instr *phi)
{
	const Function *fn = pass->fn;
	const RegClass result = reg_class(fn, phi->operands[0].reg);
	const Operand *leader = leading_input(fn, phi);

	if (!leader)
		return false;

	const bool leader_is_part = leader->subreg;
	const RegClass common =
		result == CLASS_VReg_1 && !is_vector(fn, leader)
			? CLASS_VReg_1
			: class_in_bank(pass->target, reg_class(fn, leader->reg),
					class_is_agpr(result) ? BANK_AGPR : BANK_VGPR);
	bool changed = false;

	for_each_input (input, phi) {
		const RegClass wanted = common && is_virtual(input)
						? class_for_input(fn, input, common, leader_is_part)
						: NO_CLASS;

		if (wanted)
			changed |= copy_operand_to_class(pass, cursor_for_phi_input(input), input,
							 wanted);
	}
	return changed;
}

static void legalize_sequence_inputs(Pass *pass, Instr *sequence)
{
	for_each_input (input, sequence) {
		const RegClass own = is_virtual(input) ? reg_class(pass->fn, input->reg) : NO_CLASS;
		const RegClass wanted = class_in_bank(pass->target, own, BANK_VGPR);

		if (wanted && copy_operand_to_class(pass, cursor_before(sequence), input, wanted))
			operand_set_flags(input, FLAG_KILL, true);
	}
}

void legalize_join(Pass *pass, Instr *instr)
{
	const RegClass result = reg_class(pass->fn, instr->operands[0].reg);

	if (instr->opcode == OP_PHI)
		legalize_phi_inputs(pass, instr);
	else if (instr->opcode == OP_REG_SEQUENCE && class_banks(result) & BANK_VGPR)
		legalize_sequence_inputs(pass, instr);
	else if (instr->opcode == OP_INSERT_SUBREG)
		copy_operand_to_class(pass, cursor_before(instr), &instr->operands[1], result);
}
