/* How messages name the things in a function. */
#include <inttypes.h>

#include "mir/verify/verifier.h"

static const char kind_names[][28] = {
	[OPERAND_BLOCK] = "a block",
	[OPERAND_FRAME_INDEX] = "a stack object",
	[OPERAND_CONSTANT_POOL] = "a constant pool entry",
	[OPERAND_TARGET_INDEX] = "a target index",
	[OPERAND_JUMP_TABLE] = "a jump table",
	[OPERAND_REG_MASK] = "a register mask",
	[OPERAND_GLOBAL] = "a global",
	[OPERAND_EXTERNAL_SYMBOL] = "an external symbol",
	[OPERAND_BLOCK_ADDRESS] = "a block address",
	[OPERAND_MC_SYMBOL] = "an assembler symbol",
	[OPERAND_TYPED_INTEGER] = "a typed integer",
	[OPERAND_TYPED_FLOAT] = "a floating-point constant",
	[OPERAND_LIVE_OUT] = "a live-out list",
	[OPERAND_METADATA] = "metadata",
	[OPERAND_CFI] = "a CFI directive",
	[OPERAND_INTRINSIC] = "an intrinsic",
	[OPERAND_INTEGER_PREDICATE] = "an integer predicate",
	[OPERAND_FLOAT_PREDICATE] = "a floating-point predicate",
	[OPERAND_SHUFFLE_MASK] = "a shuffle mask",
	[OPERAND_INSTR_REFERENCE] = "an instruction reference",
	[OPERAND_LANE_MASK] = "a lane mask",
};

const char *opcode_text(Verifier *verifier, const Instr *instr)
{
	return arena_copy(&verifier->arena, opcode_name(instr->opcode)).data;
}

const char *class_text(Verifier *verifier, RegClass reg_class)
{
	return arena_copy(&verifier->arena, class_name(reg_class)).data;
}

const char *processor_text(Verifier *verifier)
{
	return arena_copy(&verifier->arena, subtarget_name(verifier->target)).data;
}

const char *physical_text(Verifier *verifier, Reg reg)
{
	Buffer text = {};

	put_physical(&text, reg);
	return arena_adopt(&verifier->arena, &text).data;
}

const char *type_text(Verifier *verifier, ValueType type)
{
	Buffer text = {};

	if (type.kind == VALUE_NONE)
		return "no type";
	put_value_type(&text, type);
	return arena_adopt(&verifier->arena, &text).data;
}

/* Loading renumbers blocks and registers, and the user knows them by the numbers in the file. */
const char *block_text(Verifier *verifier, const Block *block)
{
	Str label = str_drop(verifier->diagnostics->source->text, block->loc);

	if (verifier->options.after_pass || !str_consume(&label, STR("bb.")))
		return arena_format(&verifier->arena, "%%bb.%u", block->number).data;
	return arena_format(&verifier->arena, "%%bb.%.*s", (int)strspn(label.data, "0123456789"),
			    label.data)
		.data;
}

static const char *virtual_text(Verifier *verifier, Reg reg)
{
	const VirtualReg *info = reg_info(verifier->fn, reg);
	const bool is_as_loaded = !verifier->options.after_pass && info->written_number;

	if (info->name.size)
		return arena_format(&verifier->arena, "%%%.*s", STR_ARG(info->name)).data;
	return arena_format(&verifier->arena, "%%%u",
			    is_as_loaded ? info->written_number - 1 : reg_number(reg))
		.data;
}

const char *operand_text(Verifier *verifier, const Operand *operand)
{
	if (is_imm(operand))
		return arena_format(&verifier->arena, "%" PRId64, operand->imm).data;
	if (!is_reg(operand))
		return kind_names[operand->kind];
	return is_virtual(operand) ? virtual_text(verifier, operand->reg)
				   : physical_text(verifier, operand->reg);
}
