/*
 * Finds the documents of a file, and the body within each, by looking at how lines start.  YAML
 * gives `---` and `...` in the first column that meaning wherever they stand, so functions can be
 * told apart without reading them, and then be read on different threads.
 */
#include "mir/text/file.h"
#include "mir/text/listing/listing.h"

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

	return width == line.size || line.data[width] == '#' || line.data[width] == ';';
}

/* Drops leading lines that say nothing. */
static Str from_first_content(Str text)
{
	for (Str rest = text; rest.size && is_blank_or_comment(str_split(&rest, '\n'));)
		text = rest;
	return text;
}

/* A body may start with "liveins: $vgpr0" or "successors: %bb.1" too, but keys do not go on so. */
static bool starts_with_key(Str text)
{
	const char *start = text.data + indentation(text);
	const char *colon = skip_characters(start, CHARACTER_IN_REGISTER);

	colon += strspn(colon, " \t");
	if (!is_letter(*start) || *colon != ':')
		return *start == '"' || *start == '\'';

	const char next = colon[1 + strspn(colon + 1, " \t")];

	return next != '$' && next != '%';
}

static void add_function(MirFile *file, Str text)
{
	const bool has_keys = file->has_module || starts_with_key(text) ||
			      strchr("{[-&!", text.data[indentation(text)]);

	vector_push(&file->arena, &file->documents,
		    (Document){ .kind = has_keys ? DOCUMENT_YAML : DOCUMENT_BODY, .text = text });
}

/* A module is indented, so a key in the first column ends it even if no `---` comes between. */
static void add_module(MirFile *file, Str text)
{
	const char *key = str_find(text, STR("\nname: "));

	file->has_module = true;
	file->module_text = key ? str_between(text.data, key + 1) : text;
	str_split(&file->module_text, '\n');
	if (key)
		add_function(file, str_between(key + 1, str_end(text)));
}

static void add_document(MirFile *file, Str text)
{
	text = from_first_content(text);
	if (!text.size || str_starts_with(text, STR("%YAML ")))
		return;
	if (text.data[indentation(text)] == '|' && !file->has_module && !file->documents.count)
		add_module(file, text);
	else
		add_function(file, text);
}

/* Whatever else llc wrote to the same stream lies between the listings. */
static void split_listings(MirFile *file)
{
	const char *start = nullptr;

	for (Str rest = file->source->text; rest.size || start;) {
		const bool is_over = !rest.size;
		const Str line = str_split(&rest, '\n');
		const bool opens = str_starts_with(line, STR(LISTING_START));

		if (start &&
		    (is_over || opens || str_starts_with(line, STR("# End machine code")))) {
			vector_push(&file->arena, &file->documents,
				    (Document){ .kind = DOCUMENT_LISTING,
						.text = str_between(start, line.data) });
			start = nullptr;
		}
		if (opens)
			start = line.data;
	}
}

void split_documents(MirFile *file)
{
	const Str text = file->source->text;
	const char *start = text.data;
	bool has_listing = false;

	for (Str rest = text; rest.size;) {
		const Str line = str_split(&rest, '\n');

		if (is_blank(line.data[0]))
			continue;
		has_listing |= str_starts_with(line, STR(LISTING_START));
		if (is_marker(line, STR("---")) || is_marker(line, STR("..."))) {
			add_document(file, str_between(start, line.data));
			start = line.data + strlen("---");
		}
	}
	add_document(file, str_between(start, str_end(text)));
	/* Among keys, a listing's title is only a comment. */
	if (has_listing && !file->has_module && !str_find(text, STR("\nbody:"))) {
		file->documents.count = 0;
		split_listings(file);
	}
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

/* However a line is indented, it belongs to the value above unless it could be the next key. */
static bool continues_value(Str line, size_t key_indentation)
{
	if (line.size > key_indentation && is_blank(line.data[key_indentation]) &&
	    is_blank(line.data[0]))
		return true;

	return !starts_with_key(line);
}

static Str from_next_key(Str rest, size_t key_indentation)
{
	for (Str next = rest;
	     next.size && continues_value(str_split(&next, '\n'), key_indentation);)
		rest = next;
	return rest;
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

	rest = from_next_key(rest, width);

	const char *colon = memchr(line.data, ':', line.size);

	return (DocumentParts){ str_between(document.data, colon + 1),
				str_between(start, rest.data),
				str_between(rest.data - 1, nothing.data) };
}

Str find_key_line(Str document, Str key, KeyDepth depth)
{
	const size_t width = indentation(document);

	while (document.size) {
		const Str line = str_split(&document, '\n');
		const size_t margin =
			depth == ANY_DEPTH ? indentation(line) : MIN(width, line.size);

		if (str_starts_with(str_drop(line, margin), key))
			return line;
	}
	return document;
}

Str find_key_and_value(Str document, Str key)
{
	const Str line = find_key_line(document, key, TOP_LEVEL);
	Str rest = str_between(line.data, str_end(document));

	str_split(&rest, '\n');
	return str_between(line.data, from_next_key(rest, indentation(document)).data);
}
