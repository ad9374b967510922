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

Str function_key(const FunctionText *function)
{
	const Str name = function->name;
	const bool quoted = name.size > 1 && (name.data[0] == '\'' || name.data[0] == '"');

	return quoted ? (Str){ name.data + 1, name.size - 2 } : name;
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

Documents documents_scan(Arena *arena, Str text)
{
	Documents documents = {};
	bool in_document = false;
	Str name = {};

	while (text.size) {
		const Str line = str_split(&text, '\n');
		const size_t indent = indent_of(line);
		Str rest = str_trim(line);

		if (str_starts_with(line, STR("---")) || str_starts_with(line, STR("..."))) {
			in_document = line.data[0] == '-';
			name = (Str){};
			if (str_starts_with(str_trim(str_drop(line, 3)), STR("|")))
				consume_scalar(&text, 0);
			continue;
		}
		documents.has_other_text |=
			rest.size && (!in_document || !(indent || is_key(line)));
		if (!name.data && str_consume(&rest, STR("name:")))
			name = without_comment(rest);
		else if (name.data && str_consume(&rest, STR("body:")) &&
			 str_starts_with(str_trim(rest), STR("|")))
			vector_push(arena, &documents.functions,
				    (FunctionText){ name, consume_scalar(&text, indent), indent });
	}
	return documents;
}
