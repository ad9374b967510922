#include "passes/shared/short_form.h"

#include "mir/encoding.h"

Opcode short_opcode(const Subtarget *target, Opcode opcode)
{
	const Opcode partner = opcode_related(opcode, RELATION_e32);

	/* gfx90a gave this opcode's number to V_FMAC_F64. */
	if (partner == OP_V_MUL_LEGACY_F32_e32 && subtarget_has(target, FEATURE_gfx90a_insts))
		return NO_OPCODE;
	return subtarget_encodes(target, partner) ? partner : NO_OPCODE;
}

const char *short_form_obstacle(const Instr *instr)
{
	const Operand *second = instr_named(instr, NAME_src1);
	const Operand *third = instr_named(instr, NAME_src2);

	if (!short_opcode(instr_target(instr), instr->opcode))
		return "the processor has no 32-bit encoding of it";
	if (third && !instr_is(instr, TRAIT_reads_lane_mask)) {
		if (!opcode_related(instr->opcode, RELATION_three_address))
			return "the 32-bit encoding has no room for src2";
		if (!operand_is_vgpr(third))
			return "the 32-bit encoding adds into its result, so src2 must be a VGPR";
	}
	if (second && !operand_is_vgpr(second))
		return "the 32-bit encoding takes only a VGPR in src1";
	if (instr_named_imm(instr, NAME_clamp) || instr_named_imm(instr, NAME_omod))
		return "the 32-bit encoding has no clamp or omod";
	if (instr_named_imm(instr, NAME_src0_modifiers) ||
	    instr_named_imm(instr, NAME_src1_modifiers) ||
	    instr_named_imm(instr, NAME_src2_modifiers))
		return "the 32-bit encoding has no source modifiers";
	if (instr_named_imm(instr, NAME_byte_sel) || instr_named_imm(instr, NAME_bound_ctrl) ||
	    instr_named_imm(instr, NAME_fi))
		return "the 32-bit encoding has no byte_sel, bound_ctrl or fi";
	return nullptr;
}

Instr *build_short_form(Instr *instr)
{
	const Opcode opcode = opcode_related(instr->opcode, RELATION_e32);
	const Operand *mask =
		instr_is(instr, TRAIT_reads_lane_mask) ? instr_named(instr, NAME_src2) : nullptr;
	Instr *shorter =
		build(cursor_before(instr), opcode, instr->operands, opcode_def_count(opcode));

	for (unsigned i = instr_explicit_def_count(instr); i < instr_explicit_count(instr); i++) {
		const OperandType type = opcode_operand_type(instr->opcode, i);

		if (type != TYPE_modifiers && type != TYPE_immediate && &instr->operands[i] != mask)
			instr_append(shorter, instr->operands[i]);
	}
	instr_copy_flags(shorter, instr);
	instr_fit_implicit_vcc(shorter);
	return shorter;
}
