/* Metadata.  We keep its text and its numbers, and check only that what it names exists. */
#include "mir/text/ir_token.h"
#include "mir/text/listing.h"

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

	const Str node =
		arena_copy(&parser->fn->arena, str_drop(buffer_text(&parser->text), start));

	parser->text.size = start;
	return node;
}

static Str take_node_name(Scanner *scanner)
{
	const char *const start = scanner->at;

	if (!accept_prefix(scanner, STR("!")))
		fail_expected(scanner, "metadata such as !0");
	take_unsigned(scanner, "a metadata number", UINT32_MAX);
	return str_between(start, scanner->taken_end);
}

static const IrDefinition *find_node(Parser *parser, Str name)
{
	const IrDefinition *node = metadata_find(&parser->keys->metadata, name);

	if (!node)
		fail_at(&parser->scanner, loc_of(&parser->scanner, name.data),
			"the metadata node %.*s is not defined", STR_ARG(name));
	return node;
}

static Str drop_metadata(Parser *parser)
{
	drop_reference(parser);
	if (peek(&parser->scanner) == '(')
		parse_inline_node(parser, STR(""));
	return STR("");
}

/* !N | !DIExpression(...) | !DILocation(...) */
Str parse_metadata(Parser *parser)
{
	Scanner *scanner = &parser->scanner;

	if (is_pasted(parser))
		return drop_metadata(parser);
	if (accept_word(scanner, STR("!DIExpression")))
		return parse_inline_node(parser, STR("DIExpression"));
	if (accept_word(scanner, STR("!DILocation")))
		return parse_inline_node(parser, STR("DILocation"));

	const IrDefinition *node = find_node(parser, take_node_name(scanner));

	/* An expression is always printed in full. */
	return str_starts_with(node->text, STR("!DIExpression(")) ? ir_without_comment(node->text)
								  : node->name;
}

/* !N = [distinct] !{...} */
void load_metadata_nodes(Parser *parser)
{
	Scanner *scanner = &parser->scanner;
	MetadataNodes *nodes = &parser->keys->metadata;

	nodes->module = &parser->file->module;
	for_each (line, &parser->keys->metadata_nodes) {
		scan_scalar(scanner, *line);

		const Str name = take_node_name(scanner);

		if (ir_find_definition(&nodes->own, name))
			fail_at(scanner, line->loc, "%.*s is defined twice", STR_ARG(name));
		expect(scanner, '=');
		ir_define(&parser->fn->arena, &nodes->own, name,
			  str_between(scanner->at, str_end(line->text)));
		accept_word(scanner, STR("distinct"));
		if (!looking_at(scanner, STR("!{")))
			fail_expected(scanner, "a tuple such as !{!1, !\"name\"}");
	}
	for_each (line, &parser->keys->metadata_nodes) {
		scan_scalar(scanner, *line);
		for (Str rest = line->text, token; (token = ir_next_token(&rest)).size;)
			if (token.data[0] == '!' && is_digit(token.data[1]))
				find_node(parser, token);
	}
}
