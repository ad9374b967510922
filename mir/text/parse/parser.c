#include "mir/text/parse/parser.h"

void define_number(Parser *parser, NumberMap *map, const char *what, uint32_t number, Loc loc,
		   uint32_t index)
{
	uint32_t *slot = parser_slot(parser, map, number);

	if (*slot)
		fail_at(&parser->scanner, loc, "%s%u is defined twice", what, number);
	*slot = index + 1;
}

uint32_t take_defined_number(Parser *parser, NumberMap *map, const char *what)
{
	Scanner *scanner = &parser->scanner;
	const Loc loc = here(scanner);

	if (!accept_prefix(scanner, str_of(what)))
		fail_expected(scanner, arena_format(&parser->scratch, "'%sN'", what).data);

	const uint32_t number = take_token_number(scanner, "a number");
	const uint32_t slot = *parser_slot(parser, map, number);

	if (!slot)
		fail_at(scanner, loc, "%s%u is not defined in this function", what, number);
	return slot - 1;
}

Str keep_text(Parser *parser)
{
	const Str text = arena_copy(&parser->fn->arena, buffer_text(&parser->text));

	parser->text.size = 0;
	return text;
}

Symbol *new_symbol(Parser *parser, Str text)
{
	Symbol *symbol = ARENA_NEW(&parser->fn->arena, Symbol);

	symbol->text = text;
	return symbol;
}
