#include "mir/text/ir/locals.h"

#include "mir/text/ir/token.h"
#include "mir/text/syntax/names.h"

/* A place packs the kind with an offset from the parameters, which files are too small to fill. */
enum { KIND_BITS = 2 };

static void add_local(IrLocals *locals, Str name, IrLocalKind kind, const char *text)
{
	const uint32_t offset = (uint32_t)(text - locals->function->parameters.data);

	*map_slot(locals->arena, &locals->places, name_canonical(locals->arena, name)) =
		offset << KIND_BITS | kind;
}

/* What has no name takes the next number. */
static Str number_name(IrLocals *locals, uint32_t number)
{
	return arena_format(locals->arena, "%u", number);
}

static uint32_t index_parameters(IrLocals *locals)
{
	uint32_t unnamed = 0;

	for (Str rest = locals->function->parameters; ir_peek_token(rest).size;) {
		const Str parameter = ir_next_item(&rest);
		Str words = parameter, last = STR("");

		ir_next_group(&words);
		while (words.size)
			last = ir_next_group(&words);
		if (str_equal(parameter, STR("...")))
			break;
		if (!str_consume(&last, STR("%")) || !last.size || is_digit(last.data[0]))
			last = number_name(locals, unnamed++);
		add_local(locals, last, LOCAL_ARGUMENT, parameter.data);
	}
	return unnamed;
}

static void index_line(IrLocals *locals, Str line)
{
	Str first = ir_next_token(&line);

	if (str_consume(&line, STR(":"))) {
		add_local(locals, first, LOCAL_BLOCK, line.data);
		first = ir_next_token(&line);
	}
	if (str_consume(&first, STR("%")) && ir_accept(&line, STR("=")))
		add_local(locals, first, LOCAL_INSTRUCTION, line.data);
}

static void index_locals(IrLocals *locals)
{
	const uint32_t entry_number = index_parameters(locals);
	Str rest = locals->function->body, after_first = rest;

	locals->is_indexed = true;
	if (!rest.size)
		return;
	ir_next_token(&after_first);
	if (!ir_starts_with(after_first, ':'))
		add_local(locals, number_name(locals, entry_number), LOCAL_BLOCK, rest.data);
	while (rest.size)
		index_line(locals, str_split(&rest, '\n'));
}

IrLocal ir_find_local(IrLocals *locals, Str name)
{
	if (!locals->is_indexed)
		index_locals(locals);

	const IrGlobal *function = locals->function;
	const uint32_t *place = map_find(&locals->places, name);

	if (!place)
		return (IrLocal){ .kind = LOCAL_NONE };

	const IrLocalKind kind = *place & ((1 << KIND_BITS) - 1);
	const Str scope = kind == LOCAL_ARGUMENT ? function->parameters : function->body;

	return (IrLocal){ kind, str_between(function->parameters.data + (*place >> KIND_BITS),
					    str_end(scope)) };
}
