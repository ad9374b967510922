#include "mir/text/ir/pointers.h"

#include "mir/text/ir/token.h"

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
	aggregate = ir_resolve_type(module, aggregate);

	Str type = ir_next_group(&aggregate);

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
