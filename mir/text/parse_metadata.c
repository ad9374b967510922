/* Metadata.  We keep its text and its numbers, and check only that what it names exists. */
#include "mir/text/ir_token.h"
#include "mir/text/parser.h"

/* After the node's kind: (ITEM, ...), where an item is a word or "field: value". */
static Str parse_inline_node(Parser *parser, Str kind)
{
	Scanner *scanner = &parser->scanner;
	const size_t start = parser->text.size;

	expect(scanner, '(');
	put_format(&parser->text, "!%.*s(", STR_ARG(kind));
	for (unsigned depth = 1; depth;) {
		const char next = peek(scanner);

		if (is_word_character(next) || next == '"') {
			put_str(&parser->text, take_name(scanner, "a value"));
			continue;
		}
		if (!next || !strchr("(),:!", next))
			fail_expected(scanner, "')'");
		accept(scanner, next);
		depth += (next == '(') - (next == ')');
		put_char(&parser->text, next);
		if (next == ',' || next == ':')
			put_char(&parser->text, ' ');
	}

	const Str node = arena_copy(&parser->fn->arena, str_drop(buffer_text(&parser->text), start));

	parser->text.size = start;
	return node;
}

static Str parse_numbered_node(Parser *parser, const char *start)
{
	Scanner *scanner = &parser->scanner;
	const uint32_t number = take_token_number(scanner, "a metadata number");
	const Str name = str_between(start, scanner->at);
	const Str *definition = ir_find_definition(&parser->file->module, name);

	advance_to(scanner, scanner->at);
	if (!definition && !*parser_slot(parser, &parser->metadata_numbers, number))
		fail_at(scanner, loc_of(scanner, start), "the metadata node %.*s is not defined",
			STR_ARG(name));
	/* An expression is always printed in full. */
	if (definition && str_starts_with(*definition, STR("!DIExpression("))) {
		Str rest = *definition;

		ir_next_token(&rest);
		return str_between(definition->data, str_end(ir_next_group(&rest)));
	}
	return name;
}

/* !N | !DIExpression(...) | !DILocation(...) */
Str parse_metadata(Parser *parser)
{
	Scanner *scanner = &parser->scanner;
	const char *start = scanner->at;

	if (!accept_prefix(scanner, STR("!")))
		fail_expected(scanner, "metadata such as !0");
	if (accept_word(scanner, STR("DIExpression")))
		return parse_inline_node(parser, STR("DIExpression"));
	if (accept_word(scanner, STR("DILocation")))
		return parse_inline_node(parser, STR("DILocation"));
	return parse_numbered_node(parser, start);
}

/* !N = [distinct] !{...} */
void load_metadata_nodes(Parser *parser)
{
	Scanner *scanner = &parser->scanner;
	uint32_t index = 0;

	for_each (node, &parser->keys->metadata_nodes) {
		scan_scalar(scanner, *node);
		if (!accept_prefix(scanner, STR("!")))
			fail_expected(scanner, "a definition such as '!5 = !{}'");
		define_number(parser, &parser->metadata_numbers, "!",
			      (uint32_t)take_unsigned(scanner, "a metadata number", UINT32_MAX),
			      node->loc, index++);
		expect(scanner, '=');
	}
}
