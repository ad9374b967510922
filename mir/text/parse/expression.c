/*
 * !DIExpression.  It is a list of numbers, however they were written.  llc prints the operations
 * by name if the whole makes sense, and otherwise nothing but numbers.
 */
#include "mir/text/parse/parser.h"
#include "mir/text/syntax/dwarf.h"

typedef VECTOR(uint64_t) Expression;

static uint64_t take_element(Scanner *scanner)
{
	const Loc loc = here(scanner);
	uint64_t number;

	if (is_digit(peek(scanner)))
		return (uint64_t)take_integer(scanner, "a number");
	if (!looking_at(scanner, STR("DW_")))
		fail_expected(scanner, "a DW_OP or an unsigned number");

	const Str name = take_word(scanner);

	if (!dwarf_find(name, &number))
		fail_unknown(scanner, loc, "DWARF name", name, STR(""));
	return number;
}

/* Of the operation at `index`, which `next` follows. */
static bool is_in_place(const Expression *expression, uint32_t index, uint32_t next)
{
	const uint64_t *elements = expression->items;
	const bool follows_first_argument =
		index == 2 && elements[0] == DWARF_ARGUMENT && !elements[1];

	switch (elements[index]) {
	case DWARF_FRAGMENT:
		return next == expression->count;
	case DWARF_STACK_VALUE:
		return next == expression->count || elements[next] == DWARF_FRAGMENT;
	case DWARF_SWAP:
		return expression->count > 1;
	case DWARF_ENTRY_VALUE:
		return (index == 0 || follows_first_argument) && elements[index + 1] == 1;
	default:
		return dwarf_is_supported(elements[index]);
	}
}

static bool makes_sense(const Expression *expression)
{
	/* llc does not judge what follows a register or an entry value. */
	bool is_judged = true;

	for (uint32_t index = 0, next; index < expression->count; index = next) {
		const uint64_t operation = expression->items[index];

		next = index + 1 + dwarf_argument_count(operation);
		if (next > expression->count ||
		    (is_judged && !is_in_place(expression, index, next)))
			return false;
		is_judged &= !dwarf_names_register(operation) && operation != DWARF_ENTRY_VALUE;
	}
	return true;
}

static void put_elements(Buffer *out, const Expression *expression)
{
	/* Where the next operation stands. */
	uint32_t next = makes_sense(expression) ? 0 : UINT32_MAX;
	uint64_t operation = 0;

	for (uint32_t i = 0; i < expression->count; i++) {
		if (i)
			put_text(out, ", ");
		if (i == next) {
			operation = expression->items[i];
			next += 1 + dwarf_argument_count(operation);
			put_dwarf_operation(out, operation);
		} else if (operation == DWARF_CONVERT && i + 1 == next) {
			put_dwarf_encoding(out, expression->items[i]);
		} else {
			put_unsigned(out, expression->items[i]);
		}
	}
}

void parse_expression(Parser *parser)
{
	Scanner *scanner = &parser->scanner;
	Expression expression = {};

	expect(scanner, '(');
	for (bool more = peek(scanner) != ')'; more; more = accept(scanner, ','))
		vector_push(&parser->scratch, &expression, take_element(scanner));
	expect(scanner, ')');
	put_text(&parser->text, "!DIExpression(");
	put_elements(&parser->text, &expression);
	put_char(&parser->text, ')');
}
