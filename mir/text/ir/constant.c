#include "mir/text/ir/constant.h"

#include "mir/text/ir/pointers.h"
#include "mir/text/ir/token.h"

/* What is nested deeper than this passes through as written. */
enum { DEPTH_LIMIT = 16 };

static bool has_only_zero_indices(Str indices)
{
	while (indices.size) {
		Str index = ir_next_item(&indices);

		ir_next_group(&index);
		if (!ir_accept(&index, STR("0")) && !ir_accept(&index, STR("undef")) &&
		    !ir_accept(&index, STR("poison")))
			return false;
	}
	return true;
}

static void put_constant(Buffer *out, Str constant, unsigned depth);

static void put_type(Buffer *out, Str *rest)
{
	const char *const start = rest->data;
	uint32_t space;

	if (!ir_take_pointer_type(rest, &space))
		put_str(out, str_trim(str_between(start, rest->data)));
	else if (space)
		put_format(out, "ptr addrspace(%u)", space);
	else
		put_text(out, "ptr");
}

/* Of "VALUE to TYPE". */
static Str cast_operand(Str operands)
{
	Str rest = operands;

	while (rest.size && !str_equal(ir_peek_token(rest), STR("to")))
		ir_next_group(&rest);
	return str_between(operands.data, rest.data);
}

static void put_cast(Buffer *out, Str operands, unsigned depth)
{
	const Str operand = cast_operand(operands);
	Str rest = str_drop(operands, operand.size);

	put_constant(out, operand, depth);
	if (!ir_accept(&rest, STR("to")))
		return;
	put_text(out, " to ");
	put_type(out, &rest);
}

/* TYPE, BASE, INDEX... */
static void put_offset(Buffer *out, Str operands, unsigned depth)
{
	put_str(out, ir_next_item(&operands));
	put_text(out, ", ");
	put_constant(out, ir_next_item(&operands), depth);
	put_text(out, ", ");
	put_str(out, str_trim(operands));
}

/* The operand that an expression comes down to; empty if it does more. */
static Str idle_operand(Str operation, Str operands)
{
	Str rest = operands;

	if (str_equal(operation, STR("bitcast")))
		return cast_operand(operands);
	ir_next_item(&rest);

	const Str base = ir_next_item(&rest);

	return str_equal(operation, STR("getelementptr")) && has_only_zero_indices(rest) ? base
											 : STR("");
}

static void put_constant(Buffer *out, Str constant, unsigned depth)
{
	const size_t start = out->size;

	put_type(out, &constant);
	put_char(out, ' ');
	constant = str_trim(constant);

	const Str operation = ir_peek_token(constant);
	const char *open = memchr(constant.data, '(', constant.size);

	if (!open || depth == DEPTH_LIMIT || !is_letter(operation.data[0])) {
		put_str(out, constant);
		return;
	}

	const Str operands = ir_group_contents(str_between(open, str_end(constant)));
	const Str idle = idle_operand(operation, operands);

	if (idle.size) {
		out->size = start;
		put_constant(out, idle, depth + 1);
		return;
	}
	put_str(out, str_between(constant.data, open + 1));
	if (str_equal(operation, STR("getelementptr")))
		put_offset(out, operands, depth + 1);
	else
		put_cast(out, operands, depth + 1);
	put_char(out, ')');
}

void put_ir_constant(Buffer *out, Str constant)
{
	put_constant(out, constant, 0);
}
