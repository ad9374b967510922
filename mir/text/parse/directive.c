/* The operand of CFI_INSTRUCTION: a directive for the unwind tables. */
#include "mir/text/parse/parser.h"

typedef enum {
	TAKES_NOTHING,
	TAKES_REGISTER = 1 << 0,
	TAKES_SECOND_REGISTER = 1 << 1,
	TAKES_OFFSET = 1 << 2,
	TAKES_ADDRESS_SPACE = 1 << 3,
	TAKES_BYTES = 1 << 4,
} Arguments;

static const Spelling directives[] = {
	SPELL("same_value", TAKES_REGISTER),
	SPELL("offset", TAKES_REGISTER | TAKES_OFFSET),
	SPELL("rel_offset", TAKES_REGISTER | TAKES_OFFSET),
	SPELL("def_cfa_register", TAKES_REGISTER),
	SPELL("def_cfa_offset", TAKES_OFFSET),
	SPELL("adjust_cfa_offset", TAKES_OFFSET),
	SPELL("def_cfa", TAKES_REGISTER | TAKES_OFFSET),
	SPELL("llvm_def_aspace_cfa", TAKES_REGISTER | TAKES_OFFSET | TAKES_ADDRESS_SPACE),
	SPELL("remember_state", TAKES_NOTHING),
	SPELL("restore", TAKES_REGISTER),
	SPELL("restore_state", TAKES_NOTHING),
	SPELL("undefined", TAKES_REGISTER),
	SPELL("register", TAKES_REGISTER | TAKES_SECOND_REGISTER),
	SPELL("window_save", TAKES_NOTHING),
	SPELL("negate_ra_sign_state", TAKES_NOTHING),
	SPELL("negate_ra_sign_state_with_pc", TAKES_NOTHING),
	SPELL("escape", TAKES_BYTES),
	SPELLINGS_END,
};

bool at_cfi_directive(const Parser *parser)
{
	return spelling_exists(directives, peek_word(&parser->scanner));
}

static void parse_bytes(Parser *parser)
{
	for (const char *separator = ""; !*separator || accept(&parser->scanner, ',');
	     separator = ", ")
		put_format(&parser->text, "%s0x%02x", separator,
			   (unsigned)take_unsigned(&parser->scanner, "a byte", UINT8_MAX));
}

static bool has_dwarf_number(Reg reg)
{
	return class_contains(CLASS_SGPR_32, reg) || class_contains(CLASS_AV_32, reg) ||
	       reg == REG_EXEC || reg == REG_EXEC_LO || reg == REG_PC_REG;
}

static void parse_argument(Parser *parser, Arguments kind)
{
	Scanner *scanner = &parser->scanner;
	const Loc loc = here(scanner);

	if (kind == TAKES_BYTES) {
		parse_bytes(parser);
	} else if (kind == TAKES_REGISTER || kind == TAKES_SECOND_REGISTER) {
		const Reg reg = parse_physical_register(parser);

		if (!has_dwarf_number(reg))
			fail_at(scanner, loc, "DWARF has no number for this register");
		put_physical(&parser->text, reg);
	} else {
		const int64_t number = take_integer(scanner, "a number");

		if (!fits_signed(number, 32))
			fail_at(scanner, loc, "this number does not fit in 32 bits");
		put_signed(&parser->text, number);
	}
}

Str parse_cfi_directive(Parser *parser)
{
	put_format(&parser->text, "%.*s ", STR_ARG(peek_word(&parser->scanner)));
	for (uint32_t rest = take_spelling(&parser->scanner, directives, "directive"); rest;) {
		parse_argument(parser, (Arguments)(rest & -rest));
		rest &= rest - 1;
		if (rest) {
			expect(&parser->scanner, ',');
			put_text(&parser->text, ", ");
		}
	}
	return keep_text(parser);
}
