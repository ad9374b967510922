#include "src/mirtest/document.h"

#include "mir/support/directive.h"

size_t indent_of(Str line)
{
	size_t indent = 0;

	while (indent < line.size && is_blank(line.data[indent]))
		indent++;
	return indent;
}

bool is_block_label(Str line)
{
	line = str_trim(line);
	return str_consume(&line, STR("bb.")) && line.size && is_digit(line.data[0]) &&
	       memchr(line.data, ':', line.size);
}

static Str unquoted(Str text)
{
	const bool quoted = text.size > 1 && (text.data[0] == '\'' || text.data[0] == '"');

	return quoted ? (Str){ text.data + 1, text.size - 2 } : text;
}

Str function_key(const FunctionText *function)
{
	return unquoted(function->name);
}

static bool is_marker(Str line)
{
	return str_starts_with(line, STR("---")) || str_starts_with(line, STR("..."));
}

/* A block scalar runs on while its lines are blank or indented further than its key. */
static Str consume_scalar(Str *rest, size_t key_indent)
{
	const char *start = rest->data;

	for (Str after = *rest; after.size; *rest = after) {
		const Str line = str_split(&after, '\n');

		if (indent_of(line) <= key_indent && indent_of(line) < line.size)
			break;
	}
	return str_between(start, rest->data);
}

static Str without_comment(Str value)
{
	const char *comment = str_find(value, STR(" #"));

	return str_trim(comment ? str_between(value.data, comment) : value);
}

/* Messages mixed into the output have a position or a severity before their first colon. */
static bool is_key(Str line)
{
	size_t size = 0;

	while (size < line.size && is_word_char(line.data[size]))
		size++;
	return size && str_starts_with(str_drop(line, size), STR(":"));
}

/* If the line has that key, plain or quoted, leaves its value. */
static bool consume_key(Str *line, const char *key)
{
	Str rest = *line;
	const Str written = str_trim(str_split(&rest, ':'));

	if (!str_equal(unquoted(written), str_of(key)))
		return false;
	*line = str_trim(rest);
	return true;
}

/* Reads up to the line that ends the document or starts the next. */
static void scan_document(Arena *arena, Str *text, Documents *documents)
{
	FunctionText function = { .key_indent = SIZE_MAX };

	while (text->size && !is_marker(*text)) {
		Str line = str_split(text, '\n');
		const size_t indent = indent_of(line);

		documents->has_other_text |= line.size && !indent && !is_key(line);
		if (indent == line.size || line.data[indent] == '#' || indent > function.key_indent)
			continue;
		function.key_indent = indent;
		if (consume_key(&line, "name"))
			function.name = without_comment(line);
		else if (consume_key(&line, "body") && str_starts_with(line, STR("|")))
			function.body = consume_scalar(text, indent);
	}
	if (function.name.data && function.body.data)
		vector_push(arena, &documents->functions, function);
}

Documents documents_scan(Arena *arena, Str text)
{
	Documents documents = {};

	for (bool is_open = false; text.size;) {
		if (!is_marker(text)) {
			const char *start = text.data;

			scan_document(arena, &text, &documents);
			documents.has_other_text |=
				!is_open && str_trim(str_between(start, text.data)).size;
			continue;
		}

		const Str line = str_split(&text, '\n');

		is_open = line.data[0] == '-';
		if (str_starts_with(str_trim(str_drop(line, 3)), STR("|")))
			consume_scalar(&text, 0);
	}
	return documents;
}
