#include "mir/interpret/constants.h"

#include "mir/encoding.h"
#include "mir/interpret/meaning.h"

/* A 32-bit literal becomes the high half of a double, and is extended to make an integer. */
static Datum constant64(const Operand *operand, bool is_real)
{
	const Subtarget *target = instr_target(operand->parent);
	const uint64_t written = (uint64_t)operand->imm;

	if (is_inline_integer(operand->imm) || subtarget_has(target, FEATURE_64_bit_literals) ||
	    is_inline_float(target, FORMAT_F64, written))
		return defined(written);

	const Meaning meaning = opcode_meaning(operand->parent->opcode);
	const bool is_signed = meaning.first_type.kind == FORMAT_SIGNED;
	uint64_t read = is_signed ? (uint64_t)sign_extend(written, 32) : (uint32_t)written;

	if (is_real)
		read = written & ~low_bits(32);
	if (meaning.split_later || read == written)
		return defined(written);
	return (Datum){ read, is_real ? UINT64_MAX : ~low_bits(32) };
}

/* A MIX instruction's constants are encoded as halves, even where it reads 32 bits. */
static bool is_single_in_mix(const Operand *operand)
{
	const Operand *modifiers = source_modifiers(operand->parent, operand_index(operand));

	return instr_is(operand->parent, TRAIT_vop3p) && modifiers &&
	       !(modifiers->imm & MODIFIER_OP_SEL_HI) &&
	       opcode_meaning(operand->parent->opcode).mixed;
}

/* op_sel and SDWA can reach the high half, which for an inline constant is not as written. */
static uint32_t constant16(const Operand *operand, FloatFormat format)
{
	const uint16_t low = (uint16_t)operand->imm;

	if (is_inline_integer(sign_extend(low, 16)))
		return (uint32_t)sign_extend(low, 16);
	if (!is_inline_float(instr_target(operand->parent), format, low))
		return (uint32_t)operand->imm;
	if (!is_single_in_mix(operand))
		return low;

	const Format half = { format == FORMAT_F16 ? FORMAT_FLOAT : FORMAT_BRAIN_FLOAT, 16 };

	return (uint32_t)float_encode((Format){ FORMAT_FLOAT, 32 }, float_decode(half, low));
}

static Datum immediate_value(const Operand *operand, unsigned bits)
{
	const uint64_t both_words = UINT64_C(0x100000001);
	uint64_t word = (uint32_t)operand->imm;

	switch (operand_type(operand)) {
	case TYPE_literal_i64:
	case TYPE_inline_i64:
		return constant64(operand, false);
	case TYPE_literal_f64:
	case TYPE_inline_f64:
	case TYPE_accumulator_f64:
		return constant64(operand, true);
	case TYPE_literal_f16:
	case TYPE_inline_f16:
		word = constant16(operand, FORMAT_F16);
		break;
	case TYPE_literal_bf16:
	case TYPE_inline_bf16:
		word = constant16(operand, FORMAT_BF16);
		break;
	case TYPE_literal_v2f32:
	case TYPE_literal_v2i32:
	case TYPE_av_move_64:
	case TYPE_k64:
	case TYPE_immediate:
	case TYPE_unknown:
		return defined((uint64_t)operand->imm);
	default:
		break;
	}
	/* A 32-bit constant stands for every element of a tuple. */
	return defined(bits > 32 ? word * both_words : word);
}

/*
 * Apart, aligned, and small enough that adding an offset does not wrap.  Fixed objects go by their
 * offsets, since printing and loading a function reverses their numbers.
 */
static int64_t frame_address(const Operand *operand)
{
	const Frame *frame = &instr_function(operand->parent)->frame;

	if (operand->index < 0)
		return 0x8000 + (int32_t)frame_object(frame, operand->index)->offset;
	return (operand->index + 16) * INT64_C(0x1000);
}

Datum constant_value(const Operand *operand, unsigned bits)
{
	if (is_imm(operand))
		return immediate_value(operand, bits);
	if (is_frame_index(operand))
		return defined((uint32_t)(frame_address(operand) + operand->imm));
	if (operand->kind == OPERAND_BLOCK)
		return defined(0);

	const uint64_t name =
		operand->symbol ? str_hash(operand->symbol->text) : (uint64_t)operand->index;
	const uint64_t address = mix(mix(operand->kind, name), operand->target_flags);

	return defined(((address & ~low_bits(8)) + (uint64_t)operand->imm) & low_bits(bits));
}
