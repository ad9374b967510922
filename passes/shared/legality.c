#include "passes/shared/legality.h"

/* ---- Registers ---- */

/* Where there are AGPRs, a general vector class may widen to take both banks. */
static RegClass widest_class(const Subtarget *target, RegClass reg_class)
{
	if (!subtarget_has(target, FEATURE_mai_insts) ||
	    !(class_is_vgpr(reg_class) || class_is_agpr(reg_class)))
		return reg_class;
	for (unsigned aligned = 0; aligned < 2; aligned++)
		if (reg_class ==
		    class_for_width(class_banks(reg_class), class_bits(reg_class), aligned))
			return class_for_width(BANK_AV, class_bits(reg_class), aligned);
	return reg_class;
}

bool register_fits_class(const Function *fn, const Operand *operand, RegClass wanted)
{
	if (!reg_is_virtual(operand->reg))
		return class_contains(wanted, operand->reg);

	const RegClass own = reg_class(fn, operand->reg);

	if (operand->subreg)
		return class_with_part_in(widest_class(&fn->target, own), operand->subreg, wanted);
	return class_common(wanted, own);
}

/* From gfx12, a packed 32-bit float instruction reads only the low word of a scalar source. */
static bool reads_one_scalar_word(const Instr *instr)
{
	return instr_target(instr)->generation >= GFX12 && instr_is(instr, TRAIT_packed_f32);
}

static bool selects_high_word(const Instr *instr, unsigned index)
{
	const Operand *modifiers = source_modifiers(instr, index);

	return modifiers && modifiers->imm & (MODIFIER_OP_SEL | MODIFIER_OP_SEL_HI);
}

static bool bank_differs(const Function *fn, const Operand *other, bool is_agpr)
{
	return other && is_reg(other) && reg_is_agpr(fn, other->reg) != is_agpr;
}

/* A memory instruction has one bit that says AGPR, for its result and its data together. */
static bool would_mix_banks(const Instr *instr, unsigned index, bool is_agpr)
{
	const Function *fn = instr_function(instr);
	const Operand *place = &instr->operands[index], *result = instr_named(instr, NAME_vdst);
	const Operand *data =
		instr_named(instr, instr_is(instr, TRAIT_ds) ? NAME_data0 : NAME_vdata);

	if (place == result)
		return bank_differs(fn, data, is_agpr);
	return place == data && (bank_differs(fn, result, is_agpr) ||
				 bank_differs(fn, instr_named(instr, NAME_data1), is_agpr));
}

static bool takes_agprs(const Instr *instr)
{
	const Subtarget *target = instr_target(instr);

	if (subtarget_has(target, FEATURE_gfx90a_insts))
		return subtarget_has(target, FEATURE_mai_insts);
	return subtarget_has(target, FEATURE_mai_insts) && !instr_may_load(instr) &&
	       !instr_may_store(instr) && !instr_is(instr, TRAIT_ds) &&
	       !instr_is(instr, TRAIT_mimg);
}

/* gfx1250 cannot read $src_flat_scratch_base_hi in a 64-bit scalar instruction. */
static bool meets_aperture_hazard(const Instr *instr, Reg reg)
{
	if (reg != REG_SRC_FLAT_SCRATCH_BASE_HI || !instr_is(instr, TRAIT_salu) ||
	    !subtarget_has(instr_target(instr), FEATURE_gfx1250_insts))
		return false;

	const Operand *result = instr_named(instr, NAME_sdst);

	return (result && class_bits(reg_class(instr_function(instr), result->reg)) == 64) ||
	       instr->opcode == OP_S_BITCMP0_B64 || instr->opcode == OP_S_BITCMP1_B64;
}

Objection register_objection(const Instr *instr, unsigned index, const Operand *operand)
{
	const Function *fn = instr_function(instr);
	const RegClass wanted = subtarget_operand_class(&fn->target, instr->opcode, index);
	const bool is_sgpr = reg_is_sgpr(fn, operand->reg), is_agpr = reg_is_agpr(fn, operand->reg);

	if (!wanted)
		return opcode_operand_type(instr->opcode, index) == TYPE_unknown ? NO_OBJECTION
										 : OBJECTION_CLASS;
	if (!register_fits_class(fn, operand, wanted))
		return OBJECTION_CLASS;
	if (is_sgpr && reads_one_scalar_word(instr) && selects_high_word(instr, index))
		return OBJECTION_SCALAR_PAIR;
	if (is_agpr && !takes_agprs(instr))
		return OBJECTION_NO_AGPR;
	if (would_mix_banks(instr, index, is_agpr))
		return OBJECTION_MIXED_BANKS;
	if (is_sgpr && instr->opcode == OP_V_ACCVGPR_WRITE_B32_e64 &&
	    !subtarget_has(&fn->target, FEATURE_gfx90a_insts))
		return OBJECTION_NO_SGPR;
	return meets_aperture_hazard(instr, operand->reg) ? OBJECTION_APERTURE_HAZARD
							  : NO_OBJECTION;
}

/* ---- What the operands of one instruction share ---- */

enum { WIDEST_CONSTANT_BUS = 2 };

/* The distinct scalar values that a vector instruction reads. */
typedef struct {
	const Operand *values[WIDEST_CONSTANT_BUS];
	unsigned count, limit, literals;
} Bus;

static Objection board_bus(Bus *bus, const Operand *value, bool takes_literal)
{
	for (unsigned i = 0; i < bus->count; i++)
		if (operand_equal(bus->values[i], value))
			return NO_OBJECTION;
	if (!is_reg(value) && !takes_literal)
		return OBJECTION_NO_LITERAL;
	if (!is_reg(value) && bus->literals++)
		return OBJECTION_SECOND_LITERAL;
	if (bus->count == bus->limit)
		return OBJECTION_CONSTANT_BUS;
	bus->values[bus->count++] = value;
	return NO_OBJECTION;
}

static bool rides_bus(const Function *fn, const Operand *operand)
{
	if (is_reg(operand))
		return !is_def(operand) && register_uses_constant_bus(fn, operand);
	return type_is_source(operand_type(operand)) && !operand_is_inline_in_place(operand);
}

static Objection bus_objection(const Instr *instr, unsigned index, const Operand *operand)
{
	const Function *fn = instr_function(instr);
	const bool takes_literal =
		!instr_is(instr, TRAIT_vop3) || subtarget_has(&fn->target, FEATURE_vop3_literal);
	Bus bus = { .limit = subtarget_constant_bus_limit(&fn->target, instr->opcode) };
	Objection objection = board_bus(&bus, operand, takes_literal);

	for_each_operand (other, instr)
		if (!objection && operand_index(other) != index && rides_bus(fn, other))
			objection = board_bus(&bus, other, takes_literal);
	return objection;
}

/* A scalar instruction has one literal word, which several operands may refer to. */
static Objection scalar_literal_objection(const Instr *instr, unsigned index,
					  const Operand *literal)
{
	for_each_operand (other, instr) {
		if (operand_index(other) == index || is_reg(other) ||
		    other->kind == OPERAND_REG_MASK)
			continue;
		if (is_frame_index(other))
			return OBJECTION_BESIDE_FRAME_INDEX;
		if (!operand_is_inline_in_place(other) && !operand_equal(other, literal))
			return OBJECTION_SECOND_LITERAL;
	}
	return NO_OBJECTION;
}

/* ---- Constants ---- */

static bool type_has_64_bit_literal(OperandType type)
{
	return type == TYPE_literal_f64 || type == TYPE_literal_i64 || type == TYPE_literal_v2i32 ||
	       type == TYPE_literal_v2f32;
}

static Objection width_objection(const Instr *instr, OperandType type, int64_t value)
{
	const Subtarget *target = instr_target(instr);

	if (!type_has_64_bit_literal(type) || constant_is_inline(target, value, TYPE_literal_i64))
		return NO_OBJECTION;
	/* gfx1250 has 64-bit literals, in the encodings of one word. */
	if (!fits_literal(value, type == TYPE_literal_f64))
		return subtarget_has(target, FEATURE_64_bit_literals) &&
				       opcode_facts(instr->opcode)->bytes == 4
			       ? NO_OBJECTION
			       : OBJECTION_WIDE_LITERAL;
	return type != TYPE_literal_f64 && (int32_t)value < 0 ? OBJECTION_LITERAL_EXTENSION
							      : NO_OBJECTION;
}

/*
 * A 16-bit float operand is encoded by its low half alone.  op_sel reads the high half of what the
 * encoding then stands for, and a mixed-precision instruction without op_sel_hi reads it as an f32.
 */
static bool loses_high_half(const Instr *instr, unsigned index, int64_t value)
{
	const OperandType type = opcode_operand_type(instr->opcode, index);
	const bool is_f16 = type == TYPE_literal_f16 || type == TYPE_inline_f16;
	const Operand *modifiers = source_modifiers(instr, index);

	if (!modifiers || !(is_f16 || type == TYPE_literal_bf16 || type == TYPE_inline_bf16))
		return false;

	const bool reads_f32 =
		instr_is(instr, TRAIT_vop3p) && !(modifiers->imm & MODIFIER_OP_SEL_HI);

	if (!reads_f32 && !(modifiers->imm & MODIFIER_OP_SEL))
		return false;
	if (is_inline_integer((int16_t)value))
		return (int32_t)value != (int16_t)value;
	return is_inline_float(instr_target(instr), is_f16 ? FORMAT_F16 : FORMAT_BF16,
			       (uint16_t)value) &&
	       (reads_f32 || (uint32_t)value >> 16);
}

static Objection constant_objection(const Instr *instr, unsigned index, const Operand *constant)
{
	const Subtarget *target = instr_target(instr);
	const OperandType type = opcode_operand_type(instr->opcode, index);
	const bool is_inline = operand_is_inline(target, constant, type);

	if (is_inline && target->generation == GFX12 && instr_is(instr, TRAIT_scalar_f16_trans))
		return OBJECTION_NO_INLINE;
	if (subtarget_operand_class(target, instr->opcode, index) &&
	    !opcode_takes_constant(target, instr->opcode, index, constant))
		return is_inline ? OBJECTION_NO_INLINE : OBJECTION_NO_LITERAL;
	if (!is_imm(constant))
		return NO_OBJECTION;
	return loses_high_half(instr, index, constant->imm)
		       ? OBJECTION_HIGH_HALF
		       : width_objection(instr, type, constant->imm);
}

Objection operand_objection(const Instr *instr, unsigned index, const Operand *operand)
{
	const Objection alone = is_reg(operand) ? register_objection(instr, index, operand)
						: constant_objection(instr, index, operand);

	if (alone || !operand_uses_constant_bus(instr_function(instr), operand,
						opcode_operand_type(instr->opcode, index)))
		return alone;
	if (instr_is(instr, TRAIT_valu))
		return bus_objection(instr, index, operand);
	if (instr_is(instr, TRAIT_salu) && !is_reg(operand))
		return scalar_literal_objection(instr, index, operand);
	return NO_OBJECTION;
}
