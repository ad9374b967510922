/*
 * The scalar unit works on 64 bits at once, where the vector unit mostly needs an instruction for
 * each dword.  Registers are created in llc's order, since their numbers show in the output.
 */
#include "passes/shared/valu/lowering.h"

Verdict check_has_dwords(const Lowering *lowering)
{
	for_each_operand (operand, lowering->scalar)
		if (!is_reg(operand) && !is_imm(operand))
			return DECLINE(lowering->pass, "%s cannot be split into halves",
				       describe_operand(lowering->pass, operand));
	return APPLIED;
}

static Operand half_of(const Lowering *lowering, unsigned source, unsigned half)
{
	const Operand *operand = &lowering->sources[source];
	const RegClass own = is_reg(operand) ? reg_class(lowering->fn, operand->reg) : NO_CLASS;

	return extract_part(lowering->cursor, operand, dword_subreg(half),
			    class_of_part(own, SUB_sub0));
}

static void retire_as_pair(const Lowering *lowering, Reg pair, Operand low, Reg high)
{
	build_pair(lowering->cursor, pair, low, use_operand(high), 32);
	retire_as(lowering, pair);
}

/* ---- Logic: a scalar instruction for each half, which then moves in its turn ---- */

static Reg queue_half(const Lowering *lowering, Operand first, Operand second)
{
	const Opcode opcode = opcode_related(lowering->scalar->opcode, RELATION_half_form);
	const Reg result = new_vgpr(lowering);

	valu_queue(lowering->move, EMIT(lowering, opcode, def_operand(result), first, second));
	return result;
}

static Verdict split_logic(const Lowering *lowering)
{
	Reg results[2];

	if (opcode_operand_count(lowering->scalar->opcode) == 2) {
		const bool reverses = lowering->scalar->opcode == OP_S_BREV_B64;

		for (unsigned half = 0; half < 2; half++)
			results[half ^ reverses] =
				queue_half(lowering, half_of(lowering, 0, half), imm_operand(0));
	} else {
		Operand parts[2][2];

		for (unsigned half = 0; half < 2; half++)
			for (unsigned source = 0; source < 2; source++)
				parts[half][source] = half_of(lowering, source, half);
		for (unsigned half = 0; half < 2; half++)
			results[half] = queue_half(lowering, parts[half][0], parts[half][1]);
	}
	retire_as_pair(lowering, new_vgpr_pair(lowering), use_operand(results[0]), results[1]);
	return APPLIED_AS(lowering->pass, "in two 32-bit halves");
}

/* ~(x ^ y) = ~x ^ y, so a scalar source can be inverted where it is. */
static Verdict lower_xnor(const Lowering *lowering)
{
	Function *fn = lowering->fn;
	const unsigned chosen = !is_scalar(fn, &lowering->sources[0]);
	const Reg inverted = reg_create(fn, CLASS_SReg_64);
	const Reg result = reg_create(fn, reg_class(fn, lowering->scalar->operands[0].reg));
	const Operand *source = &lowering->sources[chosen];
	const bool is_moved = is_vector(fn, source);
	Instr *inversion = EMIT(lowering, OP_S_NOT_B64, def_operand(inverted),
				is_moved ? read_again(fn, source) : *source);

	if (is_moved)
		valu_queue(lowering->move, inversion);
	valu_queue(lowering->move, EMIT(lowering, OP_S_XOR_B64, def_operand(result),
					use_operand(inverted), lowering->sources[!chosen]));
	retire(lowering);
	reg_replace(fn, lowering->scalar->operands[0].reg, result);
	return APPLIED_AS(lowering->pass, "as S_NOT_B64 and S_XOR_B64");
}

/* ---- Sign extension ---- */

static Verdict lower_sign_extension(const Lowering *lowering)
{
	const Operand *packed = &lowering->sources[1];

	if (!is_imm(packed) || bit_field(packed).offset || bit_field(packed).width > 32)
		return DECLINE(lowering->pass,
			       "the field is not a constant number of low bits, up to 32");

	const unsigned width = bit_field(packed).width;
	Operand low = read_part(lowering->fn, &lowering->sources[0], SUB_sub0);

	if (width < 32) {
		const Reg extended = new_vgpr(lowering);

		EMIT(lowering, OP_V_BFE_I32_e64, def_operand(extended), low, imm_operand(0),
		     imm_operand(width));
		low = use_operand(extended);
	}

	const Reg sign = new_vgpr(lowering);

	EMIT(lowering, width < 32 ? OP_V_ASHRREV_I32_e32 : OP_V_ASHRREV_I32_e64, def_operand(sign),
	     imm_operand(31), low);
	/* Its readers narrow the class if they need an even register. */
	retire_as_pair(lowering, reg_create(lowering->fn, CLASS_VReg_64), low, sign);
	return APPLIED_AS(lowering->pass, "as the low dword and its sign");
}

static Verdict lower_by_halves(const Lowering *lowering)
{
	const Opcode opcode = lowering->scalar->opcode;

	if (check_has_dwords(lowering) != APPLIED)
		return DECLINED;
	if (opcode == OP_S_XNOR_B64 && !subtarget_has(&lowering->fn->target, FEATURE_dl_insts))
		return lower_xnor(lowering);
	return opcode == OP_S_BFE_I64 ? lower_sign_extension(lowering) : split_logic(lowering);
}

Lower *wide_lowering(Opcode opcode)
{
	return opcode == OP_S_BFE_I64 || opcode_related(opcode, RELATION_half_form)
		       ? lower_by_halves
		       : nullptr;
}
