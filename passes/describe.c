/* Registers, constants and operand places, as the reasons of rules name them. */
#include <inttypes.h>
#include <math.h>

#include "mir/encoding.h"
#include "passes/pass.h"

/* The reason stands beside the input's line, so it uses the input's numbers. */
const char *describe_reg(Pass *pass, Reg reg)
{
	if (!reg_is_virtual(reg))
		return reg ? arena_format(pass->scratch, "$%.*s", STR_ARG(physical_name(reg))).data
			   : "$noreg";

	const VirtualReg *info = reg_info(pass->fn, reg);

	if (info->name.size)
		return arena_format(pass->scratch, "%%%.*s", STR_ARG(info->name)).data;
	if (info->written_number)
		return arena_format(pass->scratch, "%%%u", info->written_number - 1).data;
	return arena_format(pass->scratch, "the new %%%u", reg_number(reg)).data;
}

static double float_value(uint64_t bits, int exponent_bits, int fraction_bits)
{
	const int highest = (1 << exponent_bits) - 1;
	const int exponent = (int)(bits >> fraction_bits) & highest;
	const uint64_t one = UINT64_C(1) << fraction_bits, fraction = bits & (one - 1);
	const double special = fraction ? NAN : INFINITY;
	const double magnitude = exponent == highest
					 ? special
					 : ldexp((double)(exponent ? one | fraction : fraction),
						 MAX(exponent, 1) - highest / 2 - fraction_bits);

	return bits >> (exponent_bits + fraction_bits) & 1 ? -magnitude : magnitude;
}

static const char *describe_float(Pass *pass, int64_t value, int exponent_bits, int fraction_bits)
{
	const int width = 1 + exponent_bits + fraction_bits;
	const uint64_t bits = (uint64_t)value << (64 - width) >> (64 - width);
	const Str digits = arena_format(pass->scratch, "%.7g",
					float_value(bits, exponent_bits, fraction_bits));

	return arena_format(pass->scratch, "%s%s (0x%0*" PRIx64 ")", digits.data,
			    strpbrk(digits.data, ".en") ? "" : ".0", width / 4, bits)
		.data;
}

static const char *describe_constant(Pass *pass, int64_t value, OperandType type)
{
	if (is_inline_integer(value))
		return arena_format(pass->scratch, "%" PRId64, value).data;
	if (type == TYPE_literal_f16 || type == TYPE_inline_f16)
		return describe_float(pass, value, 5, 10);
	if (type == TYPE_literal_bf16 || type == TYPE_inline_bf16)
		return describe_float(pass, value, 8, 7);
	if (type == TYPE_literal_f32 || type == TYPE_inline_f32 || type == TYPE_accumulator_f32)
		return describe_float(pass, value, 8, 23);
	if (type == TYPE_literal_f64 || type == TYPE_inline_f64 || type == TYPE_accumulator_f64)
		return describe_float(pass, value, 11, 52);
	return arena_format(pass->scratch, "%" PRId64 " (0x%" PRIx64 ")", value,
			    fits_signed(value, 32) ? (uint32_t)value : (uint64_t)value)
		.data;
}

const char *describe_value(Pass *pass, const Operand *operand, OperandType type)
{
	if (is_imm(operand))
		return describe_constant(pass, operand->imm, type);
	if (is_reg(operand) && operand->subreg)
		return arena_format(pass->scratch, "%s.%.*s", describe_reg(pass, operand->reg),
				    STR_ARG(subreg_name(operand->subreg)))
			.data;
	if (is_reg(operand))
		return describe_reg(pass, operand->reg);
	if (is_frame_index(operand))
		return "the address of a stack object";
	if (operand->kind == OPERAND_BLOCK)
		return arena_format(pass->scratch, "%%bb.%u", operand->block->number).data;
	return operand->symbol ? arena_copy(pass->scratch, operand->symbol->text).data
			       : "an address";
}

const char *describe_operand(Pass *pass, const Operand *operand)
{
	const Instr *instr = operand->parent;
	const bool in_place = instr && (uintptr_t)operand - (uintptr_t)instr->operands <
					       instr->operand_count * sizeof *operand;

	return describe_value(pass, operand, in_place ? operand_type(operand) : TYPE_unknown);
}

const char *describe_opcode(Pass *pass, Opcode opcode)
{
	return arena_copy(pass->scratch, opcode_name(opcode)).data;
}

const char *describe_place(Pass *pass, const Instr *instr, unsigned index)
{
	const OperandInfo *info = opcode_operand(instr->opcode, index);
	const Str name = info ? operand_name_str(info->name) : STR("");
	const char *opcode = describe_opcode(pass, instr->opcode);

	if (name.size)
		return arena_format(pass->scratch, "%.*s of %s", STR_ARG(name), opcode).data;
	return arena_format(pass->scratch, "operand %u of %s", index, opcode).data;
}
