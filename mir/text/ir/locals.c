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

bool ir_take_pointer_type(Str *rest, uint32_t *space)
{
	const Str base = ir_next_group(rest);
	bool is_pointer = str_equal(base, STR("ptr"));

	*space = 0;
	if (ir_starts_with(base, '<') && str_find(base, STR("x ptr"))) {
		Str element =
			str_between(str_find(base, STR("x ptr")) + strlen("x ptr"), rest->data);

		is_pointer = true;
		ir_accept_address_space(&element, space);
	}
	/* Before LLVM 15 a pointer named its pointee: "i32 addrspace(1)*". */
	for (;;) {
		const bool has_space = ir_accept_address_space(rest, space);

		if (!ir_accept(rest, STR("*")))
			return is_pointer;
		is_pointer = true;
		*space = has_space ? *space : 0;
	}
}

/* The first pointer type in a stretch of an instruction. */
static bool first_pointer_type(Str rest, uint32_t *space)
{
	while (rest.size)
		if (ir_take_pointer_type(&rest, space))
			return true;
	return false;
}

static Str item_at(Str list, uint64_t index)
{
	for (; index && list.size; index--)
		ir_next_item(&list);
	return ir_next_item(&list);
}

/* The type of a member of a structure or an array. */
static Str member_type(const IrModule *module, Str aggregate, uint64_t index)
{
	Str type = ir_next_group(&aggregate);
	const IrDefinition *named = ir_find_definition(&module->definitions, type);

	if (named) {
		aggregate = named->text;
		ir_accept(&aggregate, STR("type"));
		type = ir_next_group(&aggregate);
	}
	if (str_starts_with(type, STR("<{")))
		type = ir_group_contents(type);

	Str members = ir_group_contents(type);

	if (!ir_starts_with(type, '['))
		return item_at(members, index);
	ir_next_token(&members);
	ir_accept(&members, STR("x"));
	return members;
}

/* extractvalue TYPE VALUE, INDEX... */
static Str extracted_type(const IrModule *module, Str operands)
{
	Str type = ir_next_item(&operands);

	for (uint64_t index; str_to_unsigned(ir_next_item(&operands), &index);)
		type = member_type(module, type, index);
	return type;
}

static Str after_word(Str rest, Str word)
{
	while (rest.size && !str_equal(ir_next_group(&rest), word))
		continue;
	return rest;
}

static uint32_t alloca_address_space(Str operands)
{
	uint32_t space = 0;

	while (operands.size) {
		ir_next_item(&operands);
		ir_accept_address_space(&operands, &space);
	}
	return space;
}

/* The part of an instruction in which the first pointer type, if any, is that of its result. */
static Str result_type(const IrModule *module, Str opcode, Str operands)
{
	if (str_ends_with(opcode, STR("cast")) || str_equal(opcode, STR("inttoptr")) ||
	    str_equal(opcode, STR("ptrtoint")))
		return after_word(operands, STR("to"));
	if (str_equal(opcode, STR("extractvalue")))
		return extracted_type(module, operands);
	if (str_equal(opcode, STR("getelementptr")) || str_equal(opcode, STR("select")) ||
	    str_equal(opcode, STR("atomicrmw")) || str_equal(opcode, STR("va_arg")))
		return item_at(operands, 1);
	return item_at(operands, 0);
}

bool ir_local_address_space(const IrLocals *locals, IrLocal local, uint32_t *space)
{
	if (local.kind == LOCAL_ARGUMENT)
		return ir_take_pointer_type(&local.text, space);
	if (local.kind != LOCAL_INSTRUCTION)
		return false;

	const Str opcode = ir_next_token(&local.text);
	const Str operands = str_split(&local.text, '\n');

	if (str_equal(opcode, STR("alloca"))) {
		*space = alloca_address_space(operands);
		return true;
	}
	return first_pointer_type(result_type(locals->module, opcode, operands), space);
}
