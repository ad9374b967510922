#include "mir/encoding.h"

typedef struct {
	uint64_t sign, half, one, two, four, inverse_two_pi;
} InlineFloats;

static const InlineFloats inline_floats[] = {
	[FORMAT_F16] = { 0x8000, 0x3800, 0x3c00, 0x4000, 0x4400, 0x3118 },
	[FORMAT_BF16] = { 0x8000, 0x3f00, 0x3f80, 0x4000, 0x4080, 0x3e22 },
	[FORMAT_F32] = { 0x80000000, 0x3f000000, 0x3f800000, 0x40000000, 0x40800000, 0x3e22f983 },
	[FORMAT_F64] = { 0x8000000000000000, 0x3fe0000000000000, 0x3ff0000000000000,
			 0x4000000000000000, 0x4010000000000000, 0x3fc45f306dc9c882 },
};

bool is_inline_float(const Subtarget *target, FloatFormat format, uint64_t bits)
{
	const InlineFloats *floats = &inline_floats[format];
	const uint64_t magnitude = bits & ~floats->sign;

	return magnitude == floats->half || magnitude == floats->one || magnitude == floats->two ||
	       magnitude == floats->four ||
	       (bits == floats->inverse_two_pi &&
		subtarget_has(target, FEATURE_inv_2pi_inline_imm));
}

/* A packed operand is inline by the 32 bits that the hardware makes of an inline constant. */
static bool is_inline_word(const Subtarget *target, FloatFormat format, int64_t value)
{
	return is_inline_integer((int32_t)value) ||
	       is_inline_float(target, format, (uint32_t)value);
}

static bool is_inline_half(const Subtarget *target, FloatFormat format, int64_t value)
{
	return (fits_signed(value, 16) || fits_unsigned(value, 16)) &&
	       subtarget_has(target, FEATURE_16_bit_insts) &&
	       (is_inline_integer((int16_t)value) ||
		is_inline_float(target, format, (uint16_t)value));
}

/* From gfx11, V_PK_FMAC_F16 repeats an inline constant in both halves. */
static bool is_inline_splat(const Subtarget *target, int64_t value)
{
	if (target->generation < GFX11)
		return is_inline_word(target, FORMAT_F16, value);
	return (uint16_t)value == (uint16_t)(value >> 16) &&
	       is_inline_word(target, FORMAT_F16, (uint16_t)value);
}

bool constant_is_inline(const Subtarget *target, int64_t value, OperandType type)
{
	switch (type) {
	case TYPE_literal_i32:
	case TYPE_literal_f32:
	case TYPE_literal_v2i16:
	case TYPE_literal_v2i32:
	case TYPE_literal_v2f32:
	case TYPE_inline_i32:
	case TYPE_inline_f32:
	case TYPE_inline_v2i16:
	case TYPE_accumulator_i32:
	case TYPE_accumulator_f32:
	case TYPE_split_barrier:
		return is_inline_word(target, FORMAT_F32, value);
	case TYPE_literal_i64:
	case TYPE_literal_f64:
	case TYPE_inline_i64:
	case TYPE_inline_f64:
	case TYPE_accumulator_f64:
		return is_inline_integer(value) ||
		       is_inline_float(target, FORMAT_F64, (uint64_t)value);
	case TYPE_literal_i16:
	case TYPE_inline_i16:
		return is_inline_integer(value);
	case TYPE_literal_f16:
	case TYPE_inline_f16:
		return is_inline_half(target, FORMAT_F16, value);
	case TYPE_literal_bf16:
	case TYPE_inline_bf16:
		return is_inline_half(target, FORMAT_BF16, value);
	case TYPE_literal_v2f16:
	case TYPE_inline_v2f16:
		return is_inline_word(target, FORMAT_F16, value);
	case TYPE_literal_v2bf16:
	case TYPE_inline_v2bf16:
		return is_inline_word(target, FORMAT_BF16, value);
	case TYPE_literal_v2f16_splat:
		return is_inline_splat(target, value);
	case TYPE_av_move_64:
		return is_inline_word(target, FORMAT_F32, value) &&
		       is_inline_word(target, FORMAT_F32, value >> 32);
	case TYPE_literal_v2f16_never_inline:
	case TYPE_k16:
	case TYPE_k32:
	case TYPE_k64:
		return false;
	default:
		return true;
	}
}

/* Whether the encoding of operand `index` has a way to refer to a literal. */
static bool opcode_takes_literal(const Subtarget *target, Opcode opcode, unsigned index)
{
	const OperandType type = opcode_operand_type(opcode, index);

	return type == TYPE_immediate ||
	       (type_takes_literal(type) &&
		(!opcode_is(opcode, TRAIT_vop3) || subtarget_has(target, FEATURE_vop3_literal)));
}

/* gfx908 misreads an inline constant as the accumulator input of a matrix instruction. */
static bool opcode_takes_inline(const Subtarget *target, Opcode opcode, unsigned index)
{
	const OperandType type = opcode_operand_type(opcode, index);
	const bool is_accumulator = (type >= TYPE_accumulator_i32 && type <= TYPE_av_move_64) ||
				    (opcode_is(opcode, TRAIT_mai) &&
				     (int)index == opcode_operand_index(opcode, NAME_src2));

	if (is_accumulator && subtarget_has(target, FEATURE_mfma_inline_literal_bug))
		return false;
	return type_is_source(type) || type == TYPE_av_move_64;
}

bool opcode_takes_constant(const Subtarget *target, Opcode opcode, unsigned index,
			   const Operand *constant)
{
	if (operand_is_inline(target, constant, opcode_operand_type(opcode, index)))
		return opcode_takes_inline(target, opcode, index);
	return opcode_takes_literal(target, opcode, index);
}

bool register_uses_constant_bus(const Function *fn, const Operand *operand)
{
	const Reg reg = operand->reg;

	if (reg_is_virtual(reg))
		return reg_is_sgpr(fn, reg);
	if (reg == REG_SGPR_NULL || reg == REG_SGPR_NULL64)
		return false;
	/* $exec and $mode reach the vector unit on wires of their own. */
	if (is_implicit(operand))
		return reg == REG_VCC || reg == REG_VCC_LO || reg == REG_M0;
	return class_contains(CLASS_SReg_32, reg) || class_contains(CLASS_SReg_64, reg);
}

const Operand *source_modifiers(const Instr *instr, unsigned index)
{
	const OperandInfo *info = opcode_operand(instr->opcode, index);

	switch (info ? info->name : NAME_COUNT) {
	case NAME_src0:
		return instr_named(instr, NAME_src0_modifiers);
	case NAME_src1:
		return instr_named(instr, NAME_src1_modifiers);
	case NAME_src2:
		return instr_named(instr, NAME_src2_modifiers);
	default:
		return nullptr;
	}
}

bool instr_has_modifiers(const Instr *instr)
{
	static const OperandName names[] = { NAME_src0_modifiers, NAME_src1_modifiers,
					     NAME_src2_modifiers, NAME_clamp,
					     NAME_omod,		  NAME_op_sel };

	for (size_t i = 0; i < COUNT_OF(names); i++)
		if (instr_named_imm(instr, names[i]))
			return true;
	return false;
}

bool opcode_runs_on_double_alu(const Subtarget *target, Opcode opcode)
{
	static const OperandName names[] = { NAME_vdst, NAME_src0, NAME_src1, NAME_src2 };

	/* The pseudo is split into two 32-bit moves where it has to be. */
	if (!subtarget_has(target, FEATURE_dpp_64bit) || opcode == OP_V_MOV_B64_DPP_PSEUDO)
		return false;
	if (opcode_is(opcode, TRAIT_runs_on_double_alu))
		return subtarget_has(target, FEATURE_gfx1250_insts);
	for (size_t i = 0; i < COUNT_OF(names); i++) {
		const RegClass wanted = subtarget_operand_class(
			target, opcode, (unsigned)opcode_operand_index(opcode, names[i]));

		if (wanted == CLASS_VReg_64 || wanted == CLASS_VReg_64_Align2)
			return true;
	}
	return false;
}
