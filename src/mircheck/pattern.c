#include "src/mircheck/pattern.h"

#include "src/mircheck/blanks.h"

/* The search recurses once for each piece. */
enum { PIECE_LIMIT = 10000 };

typedef struct {
	Parser *parser;
	Pattern *pieces;
	Str rest;
} Reader;

/* As in FileCheck, blanks in a pattern from the command line are left as they are. */
static Str squeezed(const Parser *parser, Str text)
{
	if (!has_blank_run(text) || parser->options->strict_whitespace || !parser->line)
		return text;

	char *copy = memcpy(arena_allocate(parser->arena, text.size), text.data, text.size);

	return (Str){ copy, squeeze_blanks(copy, text.size) };
}

static void add(Reader *reader, Piece piece)
{
	if (reader->pieces->count == PIECE_LIMIT)
		fail_at(reader->parser, reader->rest.data, "a pattern may have at most %d parts",
			PIECE_LIMIT);
	vector_push(reader->parser->arena, reader->pieces, piece);
}

static void add_text(Reader *reader, Str text)
{
	add(reader, (Piece){ .kind = PIECE_TEXT, .text = squeezed(reader->parser, text) });
}

static void add_regex(Reader *reader, Str text, Variable *defined)
{
	Parser *parser = reader->parser;
	const char *fault;
	const Regex *regex = regex_compile(parser->regexes, squeezed(parser, text), &fault);

	if (!regex)
		fail_at(parser, text.data, "bad regular expression: %s", fault);
	add(reader, (Piece){ PIECE_REGEX, 0, text, defined, { .regex = regex } });
}

static void add_numeric(Reader *reader, Str text, NumericBlock block)
{
	Arena *arena = reader->parser->arena;

	if (!block.expression.count) {
		add_regex(reader, format_regex(arena, block.format), block.defined);
		return;
	}

	NumericBlock *kept = ARENA_NEW(arena, NumericBlock);

	*kept = block;
	add(reader, (Piece){ PIECE_EXPRESSION, 0, text, block.defined, { .block = kept } });
}

static void add_use(Reader *reader, Str name)
{
	Piece use = { PIECE_VARIABLE, 0, name, variable_named(reader->parser, name), { nullptr } };

	for (uint32_t i = reader->pieces->count; i-- && use.variable;) {
		const Piece *earlier = &reader->pieces->items[i];

		if (earlier->kind == PIECE_REGEX && earlier->variable == use.variable &&
		    use.variable->is_text)
			use = (Piece){ PIECE_REPETITION, i, name, nullptr, { nullptr } };
	}
	add(reader, use);
}

/* string-block = name | name ":" [ regex ] | "@LINE" [ ( "+" | "-" ) digits ] */
static void add_string_block(Reader *reader, Str block)
{
	Parser *parser = reader->parser;
	Str regex = block;
	const Str head = str_split(&regex, ':');
	Str after_name = head;
	const Str name = consume_name(&after_name);

	for (const char *at = after_name.data; at < str_end(head); at++)
		if (is_blank(*at))
			fail_at(parser, at, "only numeric blocks, [[#...]], may hold spaces here");
	if (head.size < block.size)
		add_regex(reader, regex.size ? regex : STR("()"),
			  define_text_variable(parser, head));
	else if (name.size && name.data[0] == '@')
		add_numeric(reader, block, line_block_parse(parser, block));
	else if (name.size && !after_name.size)
		add_use(reader, name);
	else
		fail_at(parser, block.data,
			"'%.*s' is not a variable's name; to match '[[', write "
			"{{\\[\\[}}",
			STR_ARG(block));
}

/* The "]]" that ends a block is the first outside the brackets of its regular expression. */
static Str consume_block(Reader *reader)
{
	const Str text = str_drop(reader->rest, strlen("[["));
	size_t depth = 0;

	for (size_t i = 0; i < text.size; i++) {
		if (text.data[i] == '\\') {
			i++;
		} else if (text.data[i] == '[') {
			depth++;
		} else if (text.data[i] == ']' && !depth--) {
			if (!str_starts_with(str_drop(text, i), STR("]]")))
				fail_at(reader->parser, text.data + i, "this ']' closes nothing");
			reader->rest = str_drop(text, i + strlen("]]"));
			return (Str){ text.data, i };
		}
	}
	fail_at(reader->parser, reader->rest.data, "this '[[' has no ']]'");
}

static void read_block(Reader *reader)
{
	Str block = consume_block(reader);

	if (str_consume(&block, STR("#")))
		add_numeric(reader, block, numeric_block_parse(reader->parser, block, ':'));
	else
		add_string_block(reader, block);
}

static void read_regex(Reader *reader)
{
	const char *end = str_find(reader->rest, STR("}}"));

	if (!end)
		fail_at(reader->parser, reader->rest.data, "this '{{' has no '}}'");
	add_regex(reader, str_between(reader->rest.data + strlen("{{"), end), nullptr);
	reader->rest = str_between(end + strlen("}}"), str_end(reader->rest));
}

/* In "[[[", the first bracket is plain text. */
static bool opens_block(Str text)
{
	return text.size >= 2 && text.data[0] == text.data[1] &&
	       (text.data[0] == '{' || (text.data[0] == '[' && !str_starts_with(text, STR("[[["))));
}

/* How much of `text` comes before its first block. */
static size_t plain_length(Str text)
{
	size_t length = 0;

	/* A line break follows every pattern, and ends the scan. */
	while (length < text.size && !opens_block(str_drop(text, length)))
		length += strcspn(text.data + length + 1, "{[\n") + 1;
	return MIN(length, text.size);
}

static void read_text(Reader *reader)
{
	const size_t length = plain_length(reader->rest);

	add_text(reader, (Str){ reader->rest.data, length });
	reader->rest = str_drop(reader->rest, length);
}

static void read_pieces(Reader *reader, bool whole_line)
{
	const bool strict = reader->parser->options->strict_whitespace;

	if (whole_line)
		add_regex(reader, strict ? STR("^") : STR("^ *"), nullptr);
	while (reader->rest.size) {
		if (!opens_block(reader->rest))
			read_text(reader);
		else if (reader->rest.data[0] == '{')
			read_regex(reader);
		else
			read_block(reader);
	}
	if (whole_line)
		add_regex(reader, strict ? STR("$") : STR(" *$"), nullptr);
}

static Str trim_pattern(const Parser *parser, Str text)
{
	const Str trimmed = str_trim(text);

	if (parser->options->strict_whitespace && parser->options->match_full_lines)
		return text;
	return parser->line || !trimmed.size ? trimmed : str_between(text.data, str_end(trimmed));
}

static Pattern read_pattern(Parser *parser, const Directive *directive, Str text, Pattern *scratch)
{
	Reader reader = { parser, scratch, text };

	scratch->count = 0;
	if (directive->literal || !text.size)
		add_text(&reader, text);
	else
		read_pieces(&reader,
			    parser->options->match_full_lines && directive->kind != DIRECTIVE_NOT);

	const uint32_t count = scratch->count;
	Piece *pieces = ARENA_ARRAY(parser->arena, Piece, count);

	return (Pattern){ memcpy(pieces, scratch->items, count * sizeof *pieces), count, count };
}

static bool stands_as_written(const Options *options, Str text)
{
	return !options->ignore_case && !options->match_full_lines &&
	       plain_length(text) == text.size && !has_blank_run(text);
}

void check_parse(Parser *parser, const Directive *directive, Pattern *scratch, Check *check)
{
	const Str text = trim_pattern(parser, directive->rest);

	if (directive->kind == DIRECTIVE_EMPTY && text.size)
		fail_at(parser, text.data, "%.*s takes no pattern", STR_ARG(directive->name));
	if (directive->kind != DIRECTIVE_EMPTY && !text.size)
		fail_at(parser, text.data, "%.*s needs a pattern", STR_ARG(directive->name));

	*check = (Check){ .kind = directive->kind,
			  .count = directive->count,
			  .line = directive->line,
			  .name = directive->name,
			  .written = text,
			  .diagnostics = parser->diagnostics };
	if (!stands_as_written(parser->options, text))
		check->pattern = read_pattern(parser, directive, text, scratch);
}
