/* Metadata.  We keep its text and its numbers, and check only that what it names exists. */
#include <inttypes.h>

#include "mir/text/ir/token.h"
#include "mir/text/listing/listing.h"

enum { LOCATION_DEPTH_LIMIT = 256 };

Str take_node_name(Scanner *scanner)
{
	const char *const start = scanner->at;

	if (!accept_prefix(scanner, STR("!")))
		fail_expected(scanner, "metadata such as !0");
	take_unsigned(scanner, "a metadata number", UINT32_MAX);
	return str_between(start, scanner->taken_end);
}

const IrDefinition *find_node(Parser *parser, Str name)
{
	const IrDefinition *node = metadata_find(&parser->keys->metadata, name);

	if (!node)
		fail_at(&parser->scanner, loc_of(&parser->scanner, name.data),
			"the metadata node %.*s is not defined", STR_ARG(name));
	return node;
}

/* Moves what `text` has gained since `start` into the function. */
static Str keep_tail(Parser *parser, size_t start)
{
	const Str tail =
		arena_copy(&parser->fn->arena, str_drop(buffer_text(&parser->text), start));

	parser->text.size = start;
	return tail;
}

/* In printing order. */
typedef enum {
	PART_LINE,
	PART_COLUMN,
	PART_SCOPE,
	PART_INLINED_AT,
	PART_IMPLICIT,
	PART_ATOM_GROUP,
	PART_ATOM_RANK,
	PART_COUNT
} LocationPart;

static const Spelling location_parts[] = {
	SPELL("line", PART_LINE),
	SPELL("column", PART_COLUMN),
	SPELL("scope", PART_SCOPE),
	SPELL("inlinedAt", PART_INLINED_AT),
	SPELL("isImplicitCode", PART_IMPLICIT),
	SPELL("atomGroup", PART_ATOM_GROUP),
	SPELL("atomRank", PART_ATOM_RANK),
	SPELLINGS_END,
};

/* Of the parts that are numbers. */
static const uint64_t part_limits[PART_COUNT] = {
	[PART_LINE] = UINT32_MAX,
	[PART_COLUMN] = UINT16_MAX,
	[PART_ATOM_GROUP] = UINT64_MAX >> 3,
	[PART_ATOM_RANK] = 7,
};

static Str parse_location_part(Parser *parser, LocationPart part)
{
	Scanner *scanner = &parser->scanner;

	if (part == PART_SCOPE)
		return is_pasted(parser) ? parse_metadata(parser)
					 : find_node(parser, take_node_name(scanner))->name;
	if (part == PART_INLINED_AT)
		return parse_location(parser);
	if (part != PART_IMPLICIT)
		return arena_format(&parser->scratch, "%" PRIu64,
				    take_unsigned(scanner, "a number", part_limits[part]));
	if (accept_word(scanner, STR("true")))
		return STR("true");
	if (!accept_word(scanner, STR("false")))
		fail_expected(scanner, "true or false");
	return STR("");
}

/* After the keyword: (PART: VALUE, ...) */
static Str parse_inline_location(Parser *parser)
{
	Scanner *scanner = &parser->scanner;
	const Loc loc = here(scanner);
	const size_t start = parser->text.size;
	Str values[PART_COUNT] = {};

	if (++parser->location_depth > LOCATION_DEPTH_LIMIT)
		fail_at(scanner, loc, "locations can nest at most %d deep", LOCATION_DEPTH_LIMIT);
	expect(scanner, '(');
	do {
		const Loc part_loc = here(scanner);
		const uint32_t part = take_spelling(scanner, location_parts, "part of a location");

		if (values[part].data)
			fail_at(scanner, part_loc, "the location has this part already");
		expect(scanner, ':');
		values[part] = parse_location_part(parser, (LocationPart)part);
	} while (accept(scanner, ','));
	expect(scanner, ')');
	parser->location_depth--;
	if (is_pasted(parser))
		return STR("");
	if (!values[PART_SCOPE].size)
		fail_at(scanner, loc, "a location needs a scope");
	if (!values[PART_LINE].size)
		values[PART_LINE] = STR("0");
	for_each_spelling (part, location_parts) {
		const Str value = values[part->value];

		if (part->value == PART_LINE || (value.size && !str_equal(value, STR("0"))))
			put_format(&parser->text, "%s%.*s: %.*s",
				   part->value == PART_LINE ? "!DILocation(" : ", ",
				   STR_ARG(part->name), STR_ARG(value));
	}
	put_char(&parser->text, ')');
	return keep_tail(parser, start);
}

/* Reads the node's definition in the IR module, as if it stood here. */
static Str spell_out(Parser *parser, const IrDefinition *node)
{
	Scanner *scanner = &parser->scanner;
	const Scanner before = *scanner;

	scan_scalar(scanner,
		    (Scalar){ node->text, source_loc(parser->file->source, node->text.data) });

	const Str text = parse_metadata(parser);

	*scanner = before;
	return text;
}

/* llc numbers no expression, nor a location that the IR does not use. */
static Str printed_form(Parser *parser, const IrDefinition *node)
{
	if (str_starts_with(node->text, STR("!DIExpression(")) ||
	    (!node->is_reachable && str_starts_with(node->text, STR("!DILocation("))))
		return spell_out(parser, node);
	return node->name;
}

/* !N | !DIExpression(...) | !DILocation(...) */
Str parse_metadata(Parser *parser)
{
	Scanner *scanner = &parser->scanner;
	const size_t start = parser->text.size;

	if (accept_word(scanner, STR("!DIExpression"))) {
		parse_expression(parser);
		return keep_tail(parser, start);
	}
	if (accept_word(scanner, STR("!DILocation")))
		return parse_inline_location(parser);
	if (!is_pasted(parser))
		return printed_form(parser, find_node(parser, take_node_name(scanner)));
	drop_reference(parser);
	return STR("");
}

Str parse_location(Parser *parser)
{
	Scanner *scanner = &parser->scanner;
	const Loc loc = here(scanner);

	if (is_pasted(parser) || looking_at(scanner, STR("!DILocation")))
		return parse_metadata(parser);

	const IrDefinition *node = find_node(parser, take_node_name(scanner));
	Str text = node->text;

	ir_accept(&text, STR("distinct"));
	if (!ir_accept(&text, STR("!DILocation")))
		fail_at(scanner, loc, "%.*s is not a DILocation", STR_ARG(node->name));
	return printed_form(parser, node);
}
