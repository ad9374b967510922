/*
 * Finds the documents of a file, and the body within each, by looking at how lines start.  YAML
 * gives `---` and `...` in the first column that meaning wherever they stand, so functions can be
 * told apart without reading them, and then be read on different threads.
 */
#include "mir/text/file.h"

static size_t indentation(Str line)
{
	size_t width = 0;

	while (width < line.size && is_blank(line.data[width]))
		width++;
	return width;
}

static bool is_marker(Str line, Str marker)
{
	return str_consume(&line, marker) && (!line.size || is_blank(line.data[0]));
}

static bool is_blank_or_comment(Str line)
{
	const size_t width = indentation(line);

	return width == line.size || line.data[width] == '#';
}

/* Drops leading lines that say nothing. */
static Str from_first_content(Str text)
{
	for (Str rest = text; rest.size && is_blank_or_comment(str_split(&rest, '\n'));)
		text = rest;
	return text;
}

static void add_document(MirFile *file, Str text)
{
	text = from_first_content(text);
	if (!text.size)
		return;
	if (text.data[indentation(text)] == '|' && !file->has_module && !file->documents.count) {
		str_split(&text, '\n');
		file->module_text = text;
		file->has_module = true;
		return;
	}
	vector_push(&file->arena, &file->documents, (Document){ .text = text });
}

void split_documents(MirFile *file)
{
	Str rest = file->source->text;
	const char *start = rest.data;

	while (rest.size) {
		const Str line = str_split(&rest, '\n');

		if (is_marker(line, STR("---")) || is_marker(line, STR("..."))) {
			add_document(file, str_between(start, line.data));
			start = line.data + strlen("---");
		}
	}
	add_document(file, str_between(start, rest.data));
}

/* "body:", then nothing but perhaps a literal block's header and a comment. */
static bool opens_body(Str line)
{
	if (!str_consume(&line, STR("body")))
		return false;
	line = str_drop(line, indentation(line));
	if (!str_consume(&line, STR(":")))
		return false;
	line = str_drop(line, indentation(line));
	if (str_consume(&line, STR("|")))
		line = str_drop(line, MIN(line.size, strspn(line.data, "+-0123456789")));
	return is_blank_or_comment(line);
}

/* A comment belongs to the body however it is indented. */
static bool continues_body(Str line, size_t key_indentation)
{
	if (line.size > key_indentation && is_blank(line.data[key_indentation]) &&
	    is_blank(line.data[0]))
		return true;

	const size_t width = indentation(line);

	return width == line.size || line.data[width] == '#' || line.data[width] == ';';
}

DocumentParts split_off_body(Str document)
{
	const size_t width = indentation(document);
	const Str nothing = { str_end(document), 0 };
	Str rest = document, line;

	do {
		if (!rest.size)
			return (DocumentParts){ document, nothing, nothing };
		line = str_split(&rest, '\n');
	} while (line.size <= width || !opens_body(str_drop(line, width)));

	const char *const start = rest.data;

	for (Str next = rest; next.size && continues_body(str_split(&next, '\n'), width);)
		rest = next;

	const char *colon = memchr(line.data, ':', line.size);

	return (DocumentParts){ str_between(document.data, colon + 1),
				str_between(start, rest.data),
				str_between(rest.data - 1, nothing.data) };
}

Str find_name_line(Str document)
{
	const size_t width = indentation(document);

	while (document.size) {
		const Str line = str_split(&document, '\n');

		if (line.size > width && str_starts_with(str_drop(line, width), STR("name:")))
			return line;
	}
	return document;
}
