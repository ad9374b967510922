/*
 * VOP3 multiply-adds with a literal.  The AK form computes src0 * VGPR + K and the MK form
 * src0 * K + VGPR, each in one word fewer.
 */
#include "passes/shared/short_form.h"
#include "passes/shrink/shrink.h"

static void rewrite_in_place(Instr *instr, Opcode opcode)
{
	for (unsigned i = opcode_operand_count(instr->opcode); i-- > 1;) {
		const OperandName name = opcode_operand(instr->opcode, i)->name;

		if (name != NAME_src0 && name != NAME_src1 && name != NAME_src2)
			instr_remove_operand(instr, i);
	}
	instr_set_opcode(instr, opcode);
}

static void rewrite_swapped(Instr *instr, Opcode opcode)
{
	Instr *swapped = BUILD(cursor_before(instr), opcode, def_operand(instr->operands[0].reg),
			       *instr_named(instr, NAME_src1), *instr_named(instr, NAME_src0),
			       *instr_named(instr, NAME_src2));

	instr_copy_flags(swapped, instr);
	instr_erase(instr);
}

SHRINK_RULE(use_literal_multiply_add, "turn MAD or FMA with a literal into its AK or MK form");
static Verdict use_literal_multiply_add(Pass *pass, Instr *instr)
{
	const Operand *first = instr_named(instr, NAME_src0),
		      *second = instr_named(instr, NAME_src1);
	const Operand *addend = instr_named(instr, NAME_src2);
	const bool adds_literal = operand_is_literal(addend);
	bool (*const belongs_second)(const Operand *) =
		adds_literal ? operand_is_vgpr : operand_is_literal;
	const Opcode opcode =
		opcode_related(instr->opcode, adds_literal ? RELATION_short_add_literal
							   : RELATION_short_multiply_by_literal);
	const Operand *far = opcode_is(opcode, TRAIT_true16) ? beyond_true16_reach(instr) : nullptr;

	if (!adds_literal && !operand_is_literal(first) && !operand_is_literal(second))
		return UNRELATED;
	if (instr->opcode == OP_V_FMA_F64_e64 &&
	    !subtarget_has(pass->target, FEATURE_gfx1250_insts))
		return DECLINE(pass, "only gfx1250 has %s", describe_opcode(pass, opcode));
	if (!is_allocated(pass->fn))
		return DECLINE(pass, "nothing is gained before register allocation");
	if (instr_has_modifiers(instr))
		return DECLINE(pass, "%s has no modifiers", describe_opcode(pass, opcode));
	if (adds_literal ? !operand_is_vgpr(first) && !operand_is_vgpr(second)
			 : !operand_is_vgpr(addend))
		return DECLINE(pass, "%s needs a VGPR as %s", describe_opcode(pass, opcode),
			       adds_literal ? "one factor" : "the addend");
	if (far)
		return DECLINE(pass, "%s ends at $vgpr127, short of %s",
			       describe_opcode(pass, opcode), describe_operand(pass, far));
	if (belongs_second(second))
		rewrite_in_place(instr, opcode);
	else
		rewrite_swapped(instr, opcode);
	return APPLIED;
}

void shrink_multiply_add(Pass *pass, Instr *instr)
{
	if (subtarget_has(pass->target, FEATURE_vop3_literal) &&
	    opcode_related(instr->opcode, RELATION_short_add_literal))
		TRY(pass, use_literal_multiply_add, instr);
}
