/* How faults are worded. */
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
	const Str name = reg ? physical_name(reg) : STR("noreg");

	return arena_format(&verifier->arena, "$%.*s", STR_ARG(name)).data;
}

const char *type_text(Verifier *verifier, ValueType type)
{
	if (type.kind == VALUE_NONE)
		return "no type";

	const bool pointer = type.kind == VALUE_POINTER;
	const Str element = arena_format(&verifier->arena, "%c%u", pointer ? 'p' : 's',
					 pointer ? type.address_space : type.element_bits);

	if (!type.elements)
		return element.data;
	return arena_format(&verifier->arena, "<%s%u x %s>", type.scalable ? "vscale x " : "",
			    type.elements, element.data)
		.data;
}

/*
 * Loading renumbers registers and blocks, and the user knows them by the numbers in the file.  This
 * is the number after the next `prefix` on the line of `loc`, or `renumbered` if none is there.
 */
static uint64_t written_number(const Verifier *verifier, Loc loc, Str prefix, uint32_t renumbered)
{
	enum { LONGEST_FLAGS = 100 };
	Str line = str_drop(verifier->diagnostics->source->text, loc);
	uint64_t number;

	line.size = MIN(line.size, LONGEST_FLAGS);
	line = str_split(&line, '\n');

	const char *found = str_find(line, prefix);

	if (verifier->options.after_pass || !found)
		return renumbered;

	Str digits = { found + prefix.size, 0 };

	while (is_digit(digits.data[digits.size]))
		digits.size++;
	return str_to_unsigned(digits, &number) ? number : renumbered;
}

const char *block_text(Verifier *verifier, const Block *block)
{
	return arena_format(&verifier->arena, "%%bb.%" PRIu64,
			    written_number(verifier, block->loc, STR("bb."), block->number))
		.data;
}

static const char *virtual_text(Verifier *verifier, const Operand *operand)
{
	const Str name = reg_info(verifier->fn, operand->reg)->name;

	if (name.size)
		return arena_format(&verifier->arena, "%%%.*s", STR_ARG(name)).data;
	return arena_format(
		       &verifier->arena, "%%%" PRIu64,
		       written_number(verifier, operand->loc, STR("%"), reg_number(operand->reg)))
		.data;
}

const char *operand_text(Verifier *verifier, const Operand *operand)
{
	if (is_imm(operand))
		return arena_format(&verifier->arena, "%" PRId64, operand->imm).data;
	if (!is_reg(operand))
		return kind_names[operand->kind];
	return is_virtual(operand) ? virtual_text(verifier, operand)
				   : physical_text(verifier, operand->reg);
}

/* With its subregister index, and its class or type. */
static void put_operand(Verifier *verifier, Buffer *out, const Operand *operand)
{
	put_text(out, operand_text(verifier, operand));
	if (is_reg(operand) && operand->subreg)
		put_format(out, ".%.*s", STR_ARG(subreg_name(operand->subreg)));
	if (!is_virtual(operand))
		return;

	const VirtualReg *info = reg_info(verifier->fn, operand->reg);

	if (info->reg_class)
		put_format(out, ":%s", class_text(verifier, info->reg_class));
	if (info->type.kind != VALUE_NONE)
		put_format(out, "(%s)", type_text(verifier, info->type));
}

static void put_finding(Verifier *verifier, Buffer *out, const Operand *operand)
{
	const OperandInfo *info = opcode_operand(operand->parent->opcode, operand_index(operand));

	if (info && operand_name_str(info->name).size)
		put_str(out, operand_name_str(info->name));
	else
		put_format(out, "operand %u", operand_index(operand));
	put_format(out, " of %s is ", opcode_text(verifier, operand->parent));
	put_operand(verifier, out, operand);
	put_text(out, "; expected ");
}

typedef struct {
	bool breaks_shape, occurs_in_dumps;
	Loc loc;
	const Operand *operand; /* or nullptr */
} Fault;

static bool is_forgiven(const Verifier *verifier, Fault fault)
{
	const Block *entry = verifier->fn->first_block;

	return fault.occurs_in_dumps && verifier->options.forgives_dumps &&
	       (entry->ir_name.size || entry->ir_number.size);
}

[[gnu::format(printf, 3, 0)]]
static void report(Verifier *verifier, Fault fault, const char *format, va_list arguments)
{
	/* Such a function is known to be half done, and llc does not judge it. */
	const bool excused = has_property(verifier, PROPERTY_FAILED_SELECTION) ||
			     (verifier->options.after_pass &&
			      has_property(verifier, PROPERTY_FAILS_VERIFICATION));
	const bool is_error =
		fault.breaks_shape || !(verifier->options.lenient || is_forgiven(verifier, fault));
	Buffer text = {};

	if (excused && !fault.breaks_shape)
		return;
	verifier->refusals += fault.breaks_shape;
	verifier->errors += is_error;
	if (verifier->options.after_pass)
		put_format(&text, "after %s: ", verifier->options.after_pass);
	if (fault.operand)
		put_finding(verifier, &text, fault.operand);
	put_format_list(&text, format, arguments);
	diagnose(verifier->diagnostics, is_error ? SEVERITY_ERROR : SEVERITY_WARNING, fault.loc,
		 "%.*s", STR_ARG(text));
	buffer_release(&text);
}

#define REPORT(...)                                                                                \
	do {                                                                                       \
		va_list arguments;                                                                 \
		va_start(arguments);                                                               \
		report(verifier, (Fault){ __VA_ARGS__ }, format, arguments);                       \
		va_end(arguments);                                                                 \
	} while (0)

void refuse(Verifier *verifier, Loc loc, const char *format, ...)
{
	REPORT(.breaks_shape = true, .loc = loc);
}

void complain(Verifier *verifier, Loc loc, const char *format, ...)
{
	REPORT(.loc = loc);
}

void refuse_operand(Verifier *verifier, const Operand *operand, const char *format, ...)
{
	REPORT(.breaks_shape = true, .loc = operand->loc, .operand = operand);
}

void complain_of(Verifier *verifier, const Operand *operand, const char *format, ...)
{
	/* Selection may leave a VGPR in soffset. */
	REPORT(.occurs_in_dumps =
		       is_reg(operand) && operand == instr_named(operand->parent, NAME_soffset),
	       .loc = operand->loc, .operand = operand);
}

void forgive(Verifier *verifier, Loc loc, const char *format, ...)
{
	REPORT(.occurs_in_dumps = true, .loc = loc);
}

void forgive_of(Verifier *verifier, const Operand *operand, const char *format, ...)
{
	REPORT(.occurs_in_dumps = true, .loc = operand->loc, .operand = operand);
}
