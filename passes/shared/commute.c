#include "passes/shared/commute.h"

#include "passes/shared/legality.h"

Opcode commuted_opcode(const Subtarget *target, Opcode opcode)
{
	Opcode partner = opcode_related(opcode, RELATION_reversed);

	if (!partner)
		partner = opcode_related(opcode, RELATION_unreversed);
	if (!partner)
		return opcode;
	return subtarget_encodes(target, partner) ? partner : NO_OPCODE;
}

/* DPP takes src0 from another lane and src1 from this one, whatever the operation. */
static bool commutes(const Instr *instr)
{
	return instr_is(instr, TRAIT_commutable) && !instr_is(instr, TRAIT_dpp);
}

int commute_partner(const Instr *instr, unsigned index)
{
	const int first = opcode_operand_index(instr->opcode, NAME_src0);
	const int second = opcode_operand_index(instr->opcode, NAME_src1);

	if (!commutes(instr) || first == NO_OPERAND || second == NO_OPERAND)
		return NO_OPERAND;
	if ((int)index == first)
		return second;
	return (int)index == second ? first : NO_OPERAND;
}

static bool is_movable(const Operand *operand)
{
	return is_reg(operand) || is_imm(operand) || is_frame_index(operand) || is_global(operand);
}

/* The same values are read as before, so the constant bus has no say. */
static bool may_swap(const Instr *instr, const Operand *first, const Operand *second)
{
	const Subtarget *target = instr_target(instr);

	if (!is_movable(first) || !is_movable(second))
		return false;
	if (is_reg(first))
		return !register_objection(instr, operand_index(second), first) &&
		       !(is_reg(second) && register_objection(instr, operand_index(first), second));
	if (!is_reg(second) && !(is_imm(first) && is_imm(second)))
		return false;
	/* llc leaves a vector instruction's literal in src0, the one place that always takes it. */
	if (instr_is(instr, TRAIT_valu) && !operand_is_inline(target, first, operand_type(second)))
		return false;
	return opcode_takes_constant(target, instr->opcode, operand_index(second), first);
}

static void swap_registers(const Operand *first, const Operand *second)
{
	const OperandFlags moving = FLAG_KILL | FLAG_UNDEF | FLAG_INTERNAL | FLAG_RENAMABLE;
	const Operand *const places[] = { second, first };
	const Operand values[] = { *first, *second };

	for (unsigned i = 0; i < 2; i++) {
		operand_set_reg(places[i], values[i].reg);
		operand_set_subreg(places[i], values[i].subreg);
		operand_set_flags(places[i], moving, false);
		operand_set_flags(places[i], values[i].flags & moving, true);
	}
}

static void swap_values(const Operand *first, const Operand *second)
{
	if (!first || !second)
		return;

	Operand was_first = *first, was_second = *second;

	was_first.flags &= FLAG_KILL | FLAG_UNDEF;
	was_second.flags &= FLAG_KILL | FLAG_UNDEF;
	operand_replace(first, was_second);
	operand_replace(second, was_first);
}

/* In VOP3, the bit that selects the result's half lives among src0's modifiers and must stay. */
static void swap_modifiers(const Instr *instr)
{
	const Operand *first = instr_named(instr, NAME_src0_modifiers);
	const Operand *second = instr_named(instr, NAME_src1_modifiers);

	if (!first || !second)
		return;

	const bool selects_result = instr_named(instr, NAME_op_sel) &&
				    !instr_is(instr, TRAIT_vop3p) && !instr_is(instr, TRAIT_packed);
	const int64_t staying = selects_result ? MODIFIER_DST_OP_SEL : 0;
	const int64_t difference = (first->imm ^ second->imm) & ~staying;

	operand_set_imm(first, first->imm ^ difference);
	operand_set_imm(second, second->imm ^ difference);
}

bool instr_commute(Instr *instr)
{
	const Opcode opcode = commuted_opcode(instr_target(instr), instr->opcode);
	const Operand *first = instr_named(instr, NAME_src0),
		      *second = instr_named(instr, NAME_src1);

	if (!opcode || !commutes(instr) || !first || !second || !may_swap(instr, first, second))
		return false;
	if (is_reg(first) && is_reg(second))
		swap_registers(first, second);
	else
		swap_values(first, second);
	swap_modifiers(instr);
	swap_values(instr_named(instr, NAME_src0_sel), instr_named(instr, NAME_src1_sel));
	instr_set_opcode(instr, opcode);
	return true;
}
