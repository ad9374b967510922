/*
 * The scalar unit works on 64 bits at once, where the vector unit mostly needs an instruction for
 * each dword.  Registers are created in llc's order, since their numbers show in the output.
 */
#include "passes/shared/valu/lowering.h"

static const Subreg halves[] = { SUB_sub0, SUB_sub1 };

static Operand half_of(const Lowering *lowering, unsigned source, unsigned half)
{
	const Operand *operand = &lowering->sources[source];
	const RegClass own = is_reg(operand) ? reg_class(lowering->fn, operand->reg) : NO_CLASS;

	return extract_part(lowering->cursor, operand, halves[half], class_of_part(own, SUB_sub0));
}

static Operand half_in_vgpr(const Lowering *lowering, unsigned source, unsigned half)
{
	return extract_part(lowering->cursor, &lowering->sources[source], halves[half],
			    CLASS_VGPR_32);
}

/* Its readers narrow the class if they need an even register. */
static Reg unaligned_pair(const Lowering *lowering)
{
	return reg_create(lowering->fn, CLASS_VReg_64);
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

/* ---- Products ---- */

static Operand emit_binary(const Lowering *lowering, Opcode opcode, Reg result, Operand first,
			   Operand second)
{
	EMIT(lowering, opcode, def_operand(result), first, second);
	return use_operand(result);
}

/* The product of the two high halves lies wholly beyond 64 bits. */
static Verdict lower_product(const Lowering *lowering)
{
	const Reg pair = new_vgpr_pair(lowering), low = new_vgpr(lowering),
		  high = new_vgpr(lowering);
	const Operand x_low = half_in_vgpr(lowering, 0, 0), y_low = half_in_vgpr(lowering, 1, 0);
	const Operand x_high = half_in_vgpr(lowering, 0, 1), y_high = half_in_vgpr(lowering, 1, 1);
	const Operand by_x_high =
		emit_binary(lowering, OP_V_MUL_LO_U32_e64, new_vgpr(lowering), y_low, x_high);
	const Operand by_y_high =
		emit_binary(lowering, OP_V_MUL_LO_U32_e64, new_vgpr(lowering), y_high, x_low);
	const Operand overflow =
		emit_binary(lowering, OP_V_MUL_HI_U32_e64, new_vgpr(lowering), y_low, x_low);

	emit_binary(lowering, OP_V_MUL_LO_U32_e64, low, y_low, x_low);
	emit_binary(
		lowering, OP_V_ADD_U32_e32, high,
		emit_binary(lowering, OP_V_ADD_U32_e32, new_vgpr(lowering), by_x_high, by_y_high),
		overflow);
	retire_as_pair(lowering, pair, use_operand(low), high);
	return APPLIED_AS(lowering->pass, "as four 32-bit products");
}

/* The high halves of the sources only extend the low ones. */
static Verdict lower_widening_product(const Lowering *lowering)
{
	const bool is_signed = lowering->scalar->opcode == OP_S_MUL_I64_I32_PSEUDO;
	const Reg pair = unaligned_pair(lowering), low = new_vgpr(lowering),
		  high = new_vgpr(lowering);
	const Operand x = half_in_vgpr(lowering, 0, 0), y = half_in_vgpr(lowering, 1, 0);

	emit_binary(lowering, is_signed ? OP_V_MUL_HI_I32_e64 : OP_V_MUL_HI_U32_e64, high, y, x);
	retire_as_pair(lowering, pair, emit_binary(lowering, OP_V_MUL_LO_U32_e64, low, y, x), high);
	return APPLIED_AS(lowering->pass, "as the two halves of one 32-bit product");
}

/* ---- Bits ---- */

static Verdict lower_bit_count(const Lowering *lowering)
{
	const Reg partial = new_vgpr(lowering), result = new_vgpr(lowering);
	const Operand low = half_of(lowering, 0, 0), high = half_of(lowering, 0, 1);

	emit_binary(lowering, OP_V_BCNT_U32_B32_e64, result, high,
		    emit_binary(lowering, OP_V_BCNT_U32_B32_e64, partial, low, imm_operand(0)));
	retire_as(lowering, result);
	return APPLIED_AS(lowering->pass, "as the sum of the counts of both halves");
}

/* A half without a set bit answers all ones, so the smaller unsigned answer is the right one. */
static Verdict lower_bit_search(const Lowering *lowering)
{
	const bool from_top = lowering->scalar->opcode == OP_S_FLBIT_I32_B64;
	const Operand low = half_of(lowering, 0, 0), high = half_of(lowering, 0, 1);
	Reg found[2];

	for (unsigned half = 0; half < 2; half++) {
		found[half] = new_vgpr(lowering);
		EMIT(lowering, from_top ? OP_V_FFBH_U32_e32 : OP_V_FFBL_B32_e32,
		     def_operand(found[half]), half ? high : low);
	}

	const Reg beyond = new_vgpr(lowering), result = new_vgpr(lowering);
	const bool clamps = has_carryless_sums(&lowering->fn->target);
	/* Both add 32 to a position and leave all ones as they are. */
	const Instr *sum =
		EMIT(lowering, clamps ? OP_V_ADD_U32_e64 : OP_V_OR_B32_e64, def_operand(beyond),
		     use_operand(found[!from_top]), imm_operand(32));

	if (clamps)
		operand_set_imm(instr_named(sum, NAME_clamp), 1);
	emit_binary(lowering, OP_V_MIN_U32_e64, result, use_operand(beyond),
		    use_operand(found[from_top]));
	retire_as(lowering, result);
	return APPLIED_AS(lowering->pass, "as the nearer of the answers for both halves");
}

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

	emit_binary(lowering, width < 32 ? OP_V_ASHRREV_I32_e32 : OP_V_ASHRREV_I32_e64, sign,
		    imm_operand(31), low);
	retire_as_pair(lowering, unaligned_pair(lowering), low, sign);
	return APPLIED_AS(lowering->pass, "as the low dword and its sign");
}

static Lower *splitter(const Subtarget *target, Opcode opcode)
{
	switch (opcode) {
	case OP_S_XNOR_B64:
		return subtarget_has(target, FEATURE_dl_insts) ? split_logic : lower_xnor;
	case OP_S_MUL_U64:
		return subtarget_has(target, FEATURE_gfx1250_insts) ? nullptr : lower_product;
	case OP_S_MUL_U64_U32_PSEUDO:
	case OP_S_MUL_I64_I32_PSEUDO:
		return lower_widening_product;
	case OP_S_BCNT1_I32_B64:
		return lower_bit_count;
	case OP_S_FLBIT_I32_B64:
	case OP_S_FF1_I32_B64:
		return lower_bit_search;
	case OP_S_BFE_I64:
		return lower_sign_extension;
	default:
		return opcode_related(opcode, RELATION_half_form) ? split_logic : nullptr;
	}
}

static Verdict lower_by_halves(const Lowering *lowering)
{
	const Instr *scalar = lowering->scalar;

	for_each_operand (operand, scalar)
		if (!is_reg(operand) && !is_imm(operand))
			return DECLINE(lowering->pass, "%s cannot be split into halves",
				       describe_operand(lowering->pass, operand));
	return splitter(&lowering->fn->target, scalar->opcode)(lowering);
}

Lower *wide_lowering(const Subtarget *target, Opcode opcode)
{
	return splitter(target, opcode) ? lower_by_halves : nullptr;
}
