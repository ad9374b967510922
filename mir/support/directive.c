#include "mir/support/directive.h"

static const char suffixes[][8] = {
	[DIRECTIVE_PLAIN] = "",	      [DIRECTIVE_NEXT] = "-NEXT",   [DIRECTIVE_SAME] = "-SAME",
	[DIRECTIVE_EMPTY] = "-EMPTY", [DIRECTIVE_NOT] = "-NOT",	    [DIRECTIVE_DAG] = "-DAG",
	[DIRECTIVE_LABEL] = "-LABEL", [DIRECTIVE_COUNT] = "-COUNT",
};

Str leading_prefix_word(Str text)
{
	size_t size = 0;

	while (size < text.size && is_prefix_char(text.data[size]))
		size++;
	return (Str){ text.data, size };
}

Str directive_suffix(DirectiveKind kind)
{
	return str_of(suffixes[kind]);
}

Str without_directive_suffix(Str word)
{
	const char *count = str_find(word, STR("-COUNT-"));

	for (DirectiveKind kind = DIRECTIVE_NEXT; kind < DIRECTIVE_COUNT; kind++)
		if (str_ends_with(word, directive_suffix(kind)))
			return (Str){ word.data, word.size - directive_suffix(kind).size };
	return count ? str_between(word.data, count) : word;
}

StrList default_comment_prefixes(Arena *arena)
{
	StrList prefixes = {};

	vector_push(arena, &prefixes, STR("COM"));
	vector_push(arena, &prefixes, STR("RUN"));
	return prefixes;
}

static void add_stops(char *stops, const StrList *prefixes)
{
	for_each (prefix, prefixes)
		if (!strchr(stops, prefix->data[0]))
			stops[strlen(stops)] = prefix->data[0];
}

void directive_scanner_start(DirectiveScanner *scanner, Str text, StrList prefixes,
			     StrList comment_prefixes)
{
	*scanner = (DirectiveScanner){ text, 0, prefixes, comment_prefixes, "\n" };
	add_stops(scanner->stops, &prefixes);
	add_stops(scanner->stops, &comment_prefixes);
}

/* The size of the longest of `prefixes` that `word` starts with, or 0. */
static size_t longest_prefix(const StrList *prefixes, Str word, uint32_t *index)
{
	size_t longest = 0;

	for (uint32_t i = 0; i < prefixes->count; i++) {
		if (prefixes->items[i].size > longest &&
		    str_starts_with(word, prefixes->items[i])) {
			longest = prefixes->items[i].size;
			*index = i;
		}
	}
	return longest;
}

/* modifiers = "LITERAL" { "," "LITERAL" } */
static bool are_modifiers(Str text)
{
	do {
		if (!str_equal(str_trim(str_split(&text, ',')), STR("LITERAL")))
			return false;
	} while (text.size);
	return true;
}

/* ending = [ "{" modifiers "}" ] ":" */
static bool read_ending(Directive *directive)
{
	directive->literal = str_starts_with(directive->rest, STR("{"));
	if (!directive->literal)
		return str_consume(&directive->rest, STR(":"));

	Str rest = str_drop(directive->rest, 1);

	if (!are_modifiers(str_split(&rest, '}')) || !str_consume(&rest, STR(":")))
		return false;
	directive->rest = rest;
	return true;
}

static DirectiveKind read_count(Directive *directive, Str digits)
{
	const char after = directive->rest.size ? directive->rest.data[0] : '\n';
	uint64_t count;

	if (str_starts_with(digits, STR("0x")) || !str_to_unsigned(digits, &count) || count == 0 ||
	    count > INT32_MAX || (after != ':' && after != '{'))
		return DIRECTIVE_BAD_COUNT;
	directive->count = (uint32_t)count;
	return read_ending(directive) ? DIRECTIVE_COUNT : DIRECTIVE_MENTION;
}

static bool joins_not(Str suffix)
{
	if (str_ends_with(suffix, STR("-NOT")))
		suffix.size -= strlen("-NOT");
	else if (!str_consume(&suffix, STR("-NOT")))
		return false;
	return str_equal(suffix, STR("-DAG")) || str_equal(suffix, STR("-NEXT")) ||
	       str_equal(suffix, STR("-SAME")) || str_equal(suffix, STR("-EMPTY"));
}

static DirectiveKind read_suffix(Directive *directive, Str suffix)
{
	for (DirectiveKind kind = DIRECTIVE_PLAIN; kind < DIRECTIVE_COUNT; kind++)
		if (str_equal(suffix, directive_suffix(kind)))
			return read_ending(directive) ? kind : DIRECTIVE_MENTION;
	if (str_consume(&suffix, STR("-COUNT-")))
		return read_count(directive, suffix);
	if (str_starts_with(directive->rest, STR(":")) && joins_not(suffix))
		return DIRECTIVE_BAD_NOT;
	return DIRECTIVE_MENTION;
}

static bool opens_comment(Str line, const char *at)
{
	while (at > line.data && is_blank(at[-1]))
		at--;
	return at == line.data || strchr(";#/*", at[-1]);
}

/* Only the first directive on a line counts, and a comment prefix hides any that follows. */
static bool scan_line(const DirectiveScanner *scanner, Str line, Directive *found)
{
	Directive mention = {};

	for (size_t i = 0; (i += strcspn(line.data + i, scanner->stops)) < line.size; i++) {
		if (i && is_prefix_char(line.data[i - 1]))
			continue;

		const Str word = leading_prefix_word(str_drop(line, i));
		const Str rest = str_drop(line, i + word.size);
		uint32_t prefix = 0, unused;
		const size_t check = longest_prefix(&scanner->prefixes, word, &prefix);
		const size_t comment = longest_prefix(&scanner->comment_prefixes, word, &unused);

		if (comment == word.size && str_starts_with(rest, STR(":")))
			return false;
		if (check <= comment)
			continue;
		*found = (Directive){ .prefix = prefix,
				      .count = 1,
				      .line = scanner->line,
				      .name = word,
				      .rest = rest };
		found->kind = read_suffix(found, str_drop(word, check));
		if (found->kind != DIRECTIVE_MENTION)
			return true;
		if (!mention.count && opens_comment(line, word.data))
			mention = *found;
	}
	if (mention.count)
		*found = mention;
	return mention.count;
}

bool directive_next(DirectiveScanner *scanner, Directive *directive)
{
	while (scanner->text.size) {
		scanner->line++;
		if (scan_line(scanner, str_split(&scanner->text, '\n'), directive))
			return true;
	}
	return false;
}
