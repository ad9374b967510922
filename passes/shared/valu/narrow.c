/*
 * Scalar opcodes that have one vector form, and the 32-bit ones that take a few instructions.
 * Registers are created in llc's order, since their numbers show in the output.
 */
#include "passes/shared/valu/lowering.h"

static Opcode amount_first_shift(const Subtarget *target, Opcode scalar)
{
	if (target->generation >= GFX12 && scalar == OP_S_LSHL_B64)
		return OP_V_LSHLREV_B64_pseudo_e64;
	return target->generation >= GFX8 ? opcode_related(scalar, RELATION_amount_first_form)
					  : NO_OPCODE;
}

Opcode vector_opcode(const Subtarget *target, Opcode scalar)
{
	const Opcode opcode = opcode_related(scalar, RELATION_vector_form);
	const Opcode halved = subtarget_uses_true16(target)
				      ? opcode_related(opcode, RELATION_true16_form)
				      : NO_OPCODE;

	return halved ? halved : opcode;
}

/* ---- One instruction for one ---- */

/* Builds `opcode` from `values`, the first of which is the scalar result, and retires the scalar.
 */
static Verdict replace_with(const Lowering *lowering, Opcode opcode, const Operand *values)
{
	const Instr *scalar = lowering->scalar;
	const Reg result =
		reg_create(lowering->fn, subtarget_operand_class(&lowering->fn->target, opcode, 0));

	route_carry_in(lowering);

	Instr *vector = valu_touch(lowering->move, build_plain(lowering->cursor, opcode, values));

	/* Modifiers, and the constant of an FMAMK, have the same names in both. */
	for (unsigned i = 0; i < opcode_operand_count(scalar->opcode); i++) {
		const OperandName name = opcode_operand(scalar->opcode, i)->name;

		if (!subtarget_operand_class(&lowering->fn->target, scalar->opcode, i))
			operand_replace(instr_named(vector, name), scalar->operands[i]);
	}
	if (!instr_is(scalar, TRAIT_sheds_flags))
		instr_copy_flags(vector, scalar);
	if (instr_is(scalar, TRAIT_sheds_flags) || instr_is(scalar, TRAIT_scalar_f16_trans))
		for (unsigned i = 0; i < opcode_def_count(opcode); i++)
			operand_set_flags(&vector->operands[i], FLAG_DEAD, false);
	route_carry_out(lowering);
	retire(lowering);
	reg_replace(lowering->fn, scalar->operands[0].reg, result);
	legalize_operand_widths(vector);
	legalize_operands(lowering->pass, vector);
	queue_scalar_readers(lowering->move, result);
	return APPLIED_AS(lowering->pass, "as %s", describe_opcode(lowering->pass, vector->opcode));
}

#define REPLACE_WITH(lowering, opcode, ...)                                                        \
	replace_with(lowering, opcode,                                                             \
		     (const Operand[]){ (lowering)->scalar->operands[0], __VA_ARGS__ })

static Verdict lower_directly(const Lowering *lowering)
{
	enum { CARRY_IN = 4, VALUE_LIMIT };
	const Subtarget *target = &lowering->fn->target;
	const Instr *scalar = lowering->scalar;
	Operand values[VALUE_LIMIT] = {};
	unsigned count = 0;

	for (unsigned i = 0; i < opcode_operand_count(scalar->opcode); i++)
		if (subtarget_operand_class(target, scalar->opcode, i))
			values[count++] = scalar->operands[i];
	if (count > CARRY_IN)
		values[CARRY_IN] = read_again(lowering->fn, &values[CARRY_IN]);
	return replace_with(lowering, vector_opcode(target, scalar->opcode), values);
}

static Verdict lower_shift(const Lowering *lowering)
{
	return REPLACE_WITH(lowering,
			    amount_first_shift(&lowering->fn->target, lowering->scalar->opcode),
			    lowering->sources[1], lowering->sources[0]);
}

static Verdict lower_sign_extension(const Lowering *lowering)
{
	return REPLACE_WITH(lowering, OP_V_BFE_I32_e64, lowering->sources[0], imm_operand(0),
			    imm_operand(lowering->scalar->opcode == OP_S_SEXT_I32_I8 ? 8 : 16));
}

/* The vector form adds the count to a second source. */
static Verdict lower_bit_count(const Lowering *lowering)
{
	return REPLACE_WITH(lowering, OP_V_BCNT_U32_B32_e64, lowering->sources[0], imm_operand(0));
}

static Verdict lower_field_extraction(const Lowering *lowering)
{
	const bool is_signed = lowering->scalar->opcode == OP_S_BFE_I32;

	if (!is_imm(&lowering->sources[1]))
		return DECLINE(lowering->pass, "the field's offset and width are not a constant");

	const BitField field = bit_field(&lowering->sources[1]);

	/* The vector form takes its width modulo 32, where the scalar one takes all that is left.
	 */
	if (field.width >= 32)
		return REPLACE_WITH(lowering,
				    is_signed ? OP_V_ASHRREV_I32_e64 : OP_V_LSHRREV_B32_e64,
				    imm_operand(field.offset), lowering->sources[0]);
	return REPLACE_WITH(lowering, is_signed ? OP_V_BFE_I32_e64 : OP_V_BFE_U32_e64,
			    lowering->sources[0], imm_operand(field.offset),
			    imm_operand(field.width));
}

static Verdict lower_move(const Lowering *lowering)
{
	const Instr *scalar = lowering->scalar;

	if (!is_reg(&lowering->sources[0]))
		return DECLINE(lowering->pass, "it moves a constant");

	const Reg result =
		scalar->opcode == OP_S_MOV_B32 ? new_vgpr(lowering) : new_vgpr_pair(lowering);

	instr_copy_flags(
		BUILD(lowering->cursor, OP_COPY, scalar->operands[0], lowering->sources[0]),
		scalar);
	retire_as(lowering, result);
	return APPLIED_AS(lowering->pass, "as COPY");
}

/* This one is edited in place, so its sources keep their turn among their registers' uses. */
static Verdict lower_carryless_sum(const Lowering *lowering)
{
	Instr *sum = valu_touch(lowering->move, lowering->scalar);
	const Reg result = new_vgpr(lowering);

	instr_remove_operand(sum, operand_index(instr_find_def(sum, REG_SCC)));
	valu_state(lowering->move, sum)->hides_scc = true;
	instr_set_opcode(sum, opcode_related(sum->opcode, RELATION_carryless_form));
	instr_append(sum, imm_operand(0));
	instr_append_implicit_operands(sum);
	reg_replace(lowering->fn, sum->operands[0].reg, result);
	legalize_operands(lowering->pass, sum);
	queue_scalar_readers(lowering->move, result);
	return APPLIED_AS(lowering->pass, "as %s", describe_opcode(lowering->pass, sum->opcode));
}

static Verdict lower_shifted_sum(const Lowering *lowering)
{
	const Opcode opcode = lowering->scalar->opcode;
	const int amount = opcode == OP_S_LSHL1_ADD_U32	  ? 1
			   : opcode == OP_S_LSHL2_ADD_U32 ? 2
			   : opcode == OP_S_LSHL3_ADD_U32 ? 3
							  : 4;
	const Reg result = new_vgpr(lowering);

	legalize_operands(lowering->pass,
			  EMIT(lowering, OP_V_LSHL_ADD_U32_e64, def_operand(result),
			       lowering->sources[0], imm_operand(amount), lowering->sources[1]));
	retire_as(lowering, result);
	return APPLIED_AS(lowering->pass, "as V_LSHL_ADD_U32_e64");
}

/* ---- Magnitudes: |x| = max(x, -x) ---- */

static Verdict lower_magnitude(const Lowering *lowering)
{
	const Opcode subtract =
		has_carryless_sums(&lowering->fn->target) ? OP_V_SUB_U32_e32 : OP_V_SUB_CO_U32_e32;
	Operand value = read_again(lowering->fn, &lowering->sources[0]);

	if (lowering->scalar->opcode == OP_S_ABSDIFF_I32) {
		const Reg difference = new_vgpr(lowering);

		EMIT(lowering, subtract, def_operand(difference), value,
		     read_again(lowering->fn, &lowering->sources[1]));
		value = use_operand(difference);
	}

	const Reg negated = new_vgpr(lowering), result = new_vgpr(lowering);

	EMIT(lowering, subtract, def_operand(negated), imm_operand(0), value);
	EMIT(lowering, OP_V_MAX_I32_e64, def_operand(result), value, use_operand(negated));
	retire_as(lowering, result);
	return APPLIED_AS(lowering->pass, "as the larger of the value and its negation");
}

/* ---- Logic with an inversion: two scalar instructions, which then move in their turn ---- */

/* Sources change places here, so a kill on one may come before the other's read. */
static Operand source_of(const Lowering *lowering, unsigned index)
{
	const Operand *source = &lowering->sources[index], *other = &lowering->sources[!index];

	return is_reg(source) && is_reg(other) && source->reg == other->reg
		       ? read_again(lowering->fn, source)
		       : *source;
}

static Verdict lower_inverted_result(const Lowering *lowering)
{
	const Opcode plain =
		opcode_related(lowering->scalar->opcode, RELATION_without_inverted_result);
	const Reg result = reg_create(lowering->fn, CLASS_SReg_32);
	const Reg combined = reg_create(lowering->fn, CLASS_SReg_32);

	valu_queue(lowering->move, EMIT(lowering, plain, def_operand(combined),
					lowering->sources[0], lowering->sources[1]));
	valu_queue(lowering->move,
		   EMIT(lowering, OP_S_NOT_B32, def_operand(result), use_operand(combined)));
	retire_as(lowering, result);
	return APPLIED_AS(lowering->pass, "as %s and S_NOT_B32",
			  describe_opcode(lowering->pass, plain));
}

static Verdict lower_inverted_source(const Lowering *lowering)
{
	const Opcode plain =
		opcode_related(lowering->scalar->opcode, RELATION_without_inverted_source);
	const Reg result = reg_create(lowering->fn, CLASS_SReg_32_XM0);
	const Reg inverted = reg_create(lowering->fn, CLASS_SReg_32_XM0);

	valu_queue(lowering->move,
		   EMIT(lowering, OP_S_NOT_B32, def_operand(inverted), source_of(lowering, 1)));
	valu_queue(lowering->move, EMIT(lowering, plain, def_operand(result), lowering->sources[0],
					use_operand(inverted)));
	retire_as(lowering, result);
	return APPLIED_AS(lowering->pass, "as S_NOT_B32 and %s",
			  describe_opcode(lowering->pass, plain));
}

static Verdict lower_xnor_directly(const Lowering *lowering)
{
	const Reg result = new_vgpr(lowering);

	for (unsigned i = 0; i < 2; i++)
		if (is_reg(&lowering->sources[i]))
			copy_operand_to_class(lowering->pass, lowering->cursor,
					      &lowering->sources[i], CLASS_VGPR_32);
	EMIT(lowering, OP_V_XNOR_B32_e64, def_operand(result), lowering->sources[0],
	     lowering->sources[1]);
	retire_as(lowering, result);
	return APPLIED_AS(lowering->pass, "as V_XNOR_B32_e64");
}

/* ~(x ^ y) = ~x ^ y, so a scalar source can be inverted where it is. */
static Verdict lower_xnor_as_xor(const Lowering *lowering)
{
	Function *fn = lowering->fn;
	const Reg between = reg_create(fn, CLASS_SReg_32), result = reg_create(fn, CLASS_SReg_32);
	Operand sources[] = { lowering->sources[0], lowering->sources[1] };
	Operand *scalar = &sources[!is_scalar(fn, &sources[0])];
	const bool inverts_source = is_scalar(fn, scalar);

	if (inverts_source) {
		EMIT(lowering, OP_S_NOT_B32, def_operand(between), *scalar);
		*scalar = use_operand(between);
	}

	Instr *exclusive_or =
		EMIT(lowering, OP_S_XOR_B32, def_operand(inverts_source ? result : between),
		     sources[0], sources[1]);

	if (!inverts_source)
		valu_queue(lowering->move,
			   EMIT(lowering, OP_S_NOT_B32, def_operand(result), use_operand(between)));
	valu_queue(lowering->move, exclusive_or);
	retire_as(lowering, result);
	return APPLIED_AS(lowering->pass, "as S_XOR_B32 and S_NOT_B32");
}

/* ---- Halves of a dword ---- */

static Verdict lower_high_half_conversion(const Lowering *lowering)
{
	const Subtarget *target = &lowering->fn->target;
	const Opcode convert = vector_opcode(target, OP_S_CVT_F32_F16);
	const Reg between = new_vgpr(lowering), result = new_vgpr(lowering);
	const bool has_halves = subtarget_uses_true16(target);

	if (has_halves)
		build_copy(lowering->cursor, between, lowering->sources[0]);
	else
		EMIT(lowering, OP_V_LSHRREV_B32_e64, def_operand(between), imm_operand(16),
		     lowering->sources[0]);
	EMIT(lowering, convert, def_operand(result),
	     reg_operand(between, has_halves ? SUB_hi16 : NO_SUBREG, 0));
	retire_as(lowering, result);
	return APPLIED_AS(lowering->pass, "as %s of the high half",
			  describe_opcode(lowering->pass, convert));
}

static Operand half_in_vgpr(const Lowering *lowering, const Operand *source, bool high)
{
	Function *fn = lowering->fn;
	Operand whole = *source;

	if (!is_reg(source) || !reg_is_vgpr(fn, source->reg)) {
		whole = use_operand(new_vgpr(lowering));
		EMIT(lowering, OP_V_MOV_B32_e32, def_operand(whole.reg), *source);
	}
	if (class_bits(operand_class(fn, &whole)) == 16)
		return read_again(fn, &whole);
	return read_part(fn, &whole, high ? SUB_hi16 : SUB_lo16);
}

static Operand vgpr_constant(const Lowering *lowering, Reg reg, uint32_t value)
{
	EMIT(lowering, OP_V_MOV_B32_e32, def_operand(reg), imm_operand(value));
	return killed_operand(reg);
}

/* The low half of the result comes from `first`, and the high half from `second`. */
static void pack_with_masks(const Lowering *lowering, Reg result, bool first_high, bool second_high)
{
	const Operand first = lowering->sources[0], second = lowering->sources[1];
	const Reg mask = first_high && !second_high ? NO_REG : new_vgpr(lowering);

	if (!first_high && second_high) {
		EMIT(lowering, OP_V_BFI_B32_e64, def_operand(result),
		     vgpr_constant(lowering, mask, 0xffff), first, second);
		return;
	}

	const Reg low = new_vgpr(lowering);

	if (first_high)
		EMIT(lowering, OP_V_LSHRREV_B32_e64, def_operand(low), imm_operand(16),
		     source_of(lowering, 0));
	else
		EMIT(lowering, OP_V_AND_B32_e64, def_operand(low),
		     vgpr_constant(lowering, mask, 0xffff), source_of(lowering, 0));
	if (second_high)
		EMIT(lowering, OP_V_AND_OR_B32_e64, def_operand(result), second,
		     vgpr_constant(lowering, mask, 0xffff0000), killed_operand(low));
	else
		EMIT(lowering, OP_V_LSHL_OR_B32_e64, def_operand(result), second, imm_operand(16),
		     killed_operand(low));
}

static Verdict lower_pack(const Lowering *lowering)
{
	const Opcode opcode = lowering->scalar->opcode;
	const bool first_high = opcode == OP_S_PACK_HL_B32_B16 || opcode == OP_S_PACK_HH_B32_B16;
	const bool second_high = opcode == OP_S_PACK_LH_B32_B16 || opcode == OP_S_PACK_HH_B32_B16;
	const Reg result = new_vgpr(lowering);

	if (subtarget_uses_true16(&lowering->fn->target)) {
		const Operand low = half_in_vgpr(lowering, &lowering->sources[0], first_high);
		const Operand high = half_in_vgpr(lowering, &lowering->sources[1], second_high);

		build_pair(lowering->cursor, result, low, high, 16);
	} else {
		pack_with_masks(lowering, result, first_high, second_high);
	}
	retire_as(lowering, result);
	return APPLIED_AS(lowering->pass, "half by half");
}

Lower *narrow_lowering(const Subtarget *target, Opcode opcode)
{
	switch (opcode) {
	case OP_S_MOV_B32:
	case OP_S_MOV_B64:
		return lower_move;
	case OP_S_SEXT_I32_I8:
	case OP_S_SEXT_I32_I16:
		return lower_sign_extension;
	case OP_S_BCNT1_I32_B32:
		return lower_bit_count;
	case OP_S_BFE_U32:
	case OP_S_BFE_I32:
		return lower_field_extraction;
	case OP_S_ABS_I32:
	case OP_S_ABSDIFF_I32:
		return lower_magnitude;
	case OP_S_XNOR_B32:
		return subtarget_has(target, FEATURE_dl_insts) ? lower_xnor_directly
							       : lower_xnor_as_xor;
	case OP_S_CVT_HI_F32_F16:
		return lower_high_half_conversion;
	default:
		break;
	}
	if (opcode_is(opcode, TRAIT_shifts_and_adds))
		return lower_shifted_sum;
	if (opcode_is(opcode, TRAIT_packs_halves))
		return lower_pack;
	if (opcode_related(opcode, RELATION_without_inverted_result))
		return lower_inverted_result;
	if (opcode_related(opcode, RELATION_without_inverted_source))
		return lower_inverted_source;
	if (has_carryless_sums(target) && opcode_related(opcode, RELATION_carryless_form))
		return lower_carryless_sum;
	if (amount_first_shift(target, opcode))
		return lower_shift;
	return vector_opcode(target, opcode) ? lower_directly : nullptr;
}
