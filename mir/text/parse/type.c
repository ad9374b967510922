/* The types of generic registers and of memory accesses. */
#include "mir/text/parse/parser.h"

enum { ADDRESS_SPACE_LIMIT = (1 << 24) - 1 };

/* sBITS | pSPACE */
static ValueType parse_element(Scanner *scanner)
{
	if (accept_prefix(scanner, STR("s"))) {
		const uint64_t bits = take_unsigned(scanner, "a width in bits", UINT32_MAX);

		return (ValueType){ .kind = VALUE_SCALAR, .element_bits = (uint32_t)bits };
	}
	if (!accept_prefix(scanner, STR("p")))
		fail_expected(scanner, "a type such as s32, p1 or <2 x s16>");

	const uint32_t space =
		(uint32_t)take_unsigned(scanner, "an address space", ADDRESS_SPACE_LIMIT);

	return (ValueType){ .kind = VALUE_POINTER,
			    .element_bits = pointer_bits(space),
			    .address_space = space };
}

static void expect_times(Scanner *scanner)
{
	if (!accept_word(scanner, STR("x")))
		fail_expected(scanner, "'x'");
}

/* ELEMENT | <[vscale x] COUNT x ELEMENT> */
ValueType parse_type(Parser *parser)
{
	Scanner *scanner = &parser->scanner;
	const Loc loc = here(scanner);

	if (!accept(scanner, '<'))
		return parse_element(scanner);

	const bool scalable = accept_word(scanner, STR("vscale"));

	if (scalable)
		expect_times(scanner);

	const uint64_t count = take_unsigned(scanner, "a number of elements", UINT16_MAX);

	expect_times(scanner);

	ValueType type = parse_element(scanner);

	expect(scanner, '>');
	if (!count || !type.element_bits)
		fail_at(scanner, loc, "a vector type cannot be empty");
	type.elements = (uint16_t)count;
	type.scalable = scalable;
	return type;
}
