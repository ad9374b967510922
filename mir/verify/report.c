/* Reporting a fault, and deciding whether it is an error or a warning. */
#include "mir/verify/verifier.h"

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
