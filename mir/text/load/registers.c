/* The keys `registers` and `liveins`. */
#include "mir/text/load/steps.h"

static Reg parse_scalar_register(Parser *parser, Scalar scalar, Reg (*parse)(Parser *))
{
	scan_scalar(&parser->scanner, scalar);

	const Reg reg = parse(parser);

	expect_end(&parser->scanner);
	return reg;
}

static void load_register_entry(Parser *parser, const RegisterEntry *entry)
{
	const Reg reg = numbered_register(parser, entry->loc, entry->id);

	if (parser->is_declared.items[reg_number(reg)])
		fail_at(&parser->scanner, entry->loc, "%%%u is listed twice", entry->id);
	declare_register(parser, reg, entry->class_name);
	reg_info(parser->fn, reg)->is_wwm = entry->flags.count;
	if (!entry->preferred.text.size)
		return;
	if (is_generic_register(parser, reg))
		fail_at(&parser->scanner, entry->preferred.loc,
			"a generic register cannot have a preferred register");

	const Reg preferred = parse_scalar_register(parser, entry->preferred, parse_register);

	reg_info(parser->fn, reg)->preferred = preferred;
}

void load_register_keys(Parser *parser)
{
	reserve_registers(parser, parser->keys->registers.count, 0);
	for_each (entry, &parser->keys->registers)
		load_register_entry(parser, entry);
}

void load_live_in_keys(Parser *parser)
{
	for_each (entry, &parser->keys->live_ins) {
		FunctionLiveIn live_in = {};

		live_in.physical =
			parse_scalar_register(parser, entry->physical, parse_physical_register);
		if (entry->virtual.text.size)
			live_in.virtual = parse_scalar_register(parser, entry->virtual,
								parse_virtual_register);
		vector_push(&parser->fn->arena, &parser->fn->live_ins, live_in);
	}
}
