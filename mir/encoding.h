/*
 * How constants and scalar registers reach an instruction.  A few constants are inline: they fit in
 * the operand's own field and cost nothing.  Any other is a literal, one extra word after the
 * instruction.  A vector instruction reads literals and scalar registers over the constant bus.
 */
#ifndef MIR_ENCODING_H
#define MIR_ENCODING_H

#include "mir/function.h"

/* The bits of a srcN_modifiers operand.  Some have two meanings, by kind of instruction. */
enum {
	MODIFIER_NEG = 1 << 0,
	MODIFIER_ABS = 1 << 1,
	MODIFIER_NEG_HI = MODIFIER_ABS,
	MODIFIER_OP_SEL = 1 << 2,    /* the low result reads the high half */
	MODIFIER_OP_SEL_HI = 1 << 3, /* the high result reads the high half */
	MODIFIER_DST_OP_SEL = MODIFIER_OP_SEL_HI,
	MODIFIER_SEXT = 1 << 4,
};

/* The bit of a cpol operand that multiplies the offset by the size of the access. */
enum { CACHE_POLICY_SCALE_OFFSET = 1 << 11 };

/* The values of an omod operand. */
typedef enum { OMOD_NONE, OMOD_TIMES_2, OMOD_TIMES_4, OMOD_HALF } OutputModifier;

/* SDWA: the values of dst_sel, src0_sel and src1_sel. */
typedef enum {
	SELECT_BYTE_0,
	SELECT_BYTE_1,
	SELECT_BYTE_2,
	SELECT_BYTE_3,
	SELECT_WORD_0,
	SELECT_WORD_1,
	SELECT_DWORD,
} Selection;

/* SDWA: the values of dst_unused, which says what becomes of the bits outside dst_sel. */
typedef enum { UNUSED_PAD, UNUSED_SEXT, UNUSED_PRESERVE } UnusedBits;

typedef enum { FORMAT_F16, FORMAT_BF16, FORMAT_F32, FORMAT_F64 } FloatFormat;

static inline bool is_inline_integer(int64_t value)
{
	return value >= -16 && value <= 64;
}

/* Whether `bits` spell 0.5, 1, 2 or 4, their negatives or, from gfx8, 1/(2 pi). */
bool is_inline_float(const Subtarget *target, FloatFormat format, uint64_t bits);

/* Types that place no limit on a constant, such as offsets and modifiers, answer yes. */
bool constant_is_inline(const Subtarget *target, int64_t value, OperandType type);

/* No for registers, frame indices and symbols. */
static inline bool operand_is_inline(const Subtarget *target, const Operand *operand,
				     OperandType type)
{
	return is_imm(operand) && constant_is_inline(target, operand->imm, type);
}

/* The type that the opcode declares for an operand that is in an instruction. */
static inline OperandType operand_type(const Operand *operand)
{
	return opcode_operand_type(operand->parent->opcode, operand_index(operand));
}

/* As operand_is_inline, where the operand now stands. */
static inline bool operand_is_inline_in_place(const Operand *operand)
{
	return operand_is_inline(instr_target(operand->parent), operand, operand_type(operand));
}

static inline bool type_takes_literal(OperandType type)
{
	return type >= TYPE_literal_i32 && type <= TYPE_literal_v2f32;
}

/* Whether the operand is a value to compute with that need not be a register. */
static inline bool type_is_source(OperandType type)
{
	return type >= TYPE_literal_i32 && type <= TYPE_accumulator_f64;
}

/* A literal has 32 bits: the high ones of a double, and the low ones of anything else. */
static inline bool fits_literal(int64_t value, bool is_double)
{
	return is_double ? !(uint32_t)value : fits_signed(value, 32) || fits_unsigned(value, 32);
}

/*
 * Whether operand `index` can hold an immediate, frame index or symbol, leaving aside the other
 * operands and the width of a literal.
 */
bool opcode_takes_constant(const Subtarget *target, Opcode opcode, unsigned index,
			   const Operand *constant);

/* Of a register operand, explicit or implicit, of a vector instruction. */
bool register_uses_constant_bus(const Function *fn, const Operand *operand);

static inline bool operand_uses_constant_bus(const Function *fn, const Operand *operand,
					     OperandType type)
{
	return is_reg(operand) ? register_uses_constant_bus(fn, operand)
			       : !operand_is_inline(&fn->target, operand, type);
}

/* The modifiers of src0, src1 or src2; nullptr for another operand, or if there are none. */
const Operand *source_modifiers(const Instr *instr, unsigned index);

/* Whether any source modifier, clamp, omod or op_sel is set. */
bool instr_has_modifiers(const Instr *instr);

/* Whether its DPP form runs on the 64-bit ALU, which knows only the row_share patterns. */
bool opcode_runs_on_double_alu(const Subtarget *target, Opcode opcode);

#endif
