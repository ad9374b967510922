/* Scalar instructions that become one vector instruction. */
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

/* `values` are the result and the sources of `opcode`. */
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

	/* V_BFE takes its width modulo 32, where S_BFE takes all the bits that are left. */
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

/* With true16 the halves of a VGPR are registers, so packing them takes no arithmetic. */
static Verdict lower_pack(const Lowering *lowering)
{
	const Instr *pack = lowering->scalar;
	const Reg result = new_vgpr(lowering);
	const Operand low = half_in_vgpr(lowering, &lowering->sources[0],
					 instr_is(pack, TRAIT_packs_high_of_first));
	const Operand high = half_in_vgpr(lowering, &lowering->sources[1],
					  instr_is(pack, TRAIT_packs_high_of_second));

	build_pair(lowering->cursor, result, low, high, 16);
	retire_as(lowering, result);
	return APPLIED_AS(lowering->pass, "half by half");
}

Lower *shortcut_lowering(const Subtarget *target, Opcode opcode)
{
	if (opcode == OP_S_XNOR_B32 && subtarget_has(target, FEATURE_dl_insts))
		return lower_xnor_directly;
	if (opcode_is(opcode, TRAIT_packs_halves) && subtarget_uses_true16(target))
		return lower_pack;
	return has_carryless_sums(target) && opcode_related(opcode, RELATION_carryless_form)
		       ? lower_carryless_sum
		       : nullptr;
}

Lower *direct_lowering(const Subtarget *target, Opcode opcode)
{
	if (opcode_is(opcode, TRAIT_moves_scalar))
		return lower_move;
	if (opcode_is(opcode, TRAIT_extends_low_bits))
		return lower_sign_extension;
	if (opcode_is(opcode, TRAIT_extracts_from_dword))
		return lower_field_extraction;
	if (opcode == OP_S_BCNT1_I32_B32)
		return lower_bit_count;
	if (amount_first_shift(target, opcode))
		return lower_shift;
	return vector_opcode(target, opcode) ? lower_directly : nullptr;
}
