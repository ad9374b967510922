#include "mir/text/syntax/names.h"

enum { EITHER = CHARACTER_IN_WORD | CHARACTER_IN_REGISTER };

/* A dot ends a register's name, because a subregister index follows it. */
const uint8_t character_kinds[256] = {
	['0' ... '9'] = EITHER, ['A' ... 'Z'] = EITHER, ['a' ... 'z'] = EITHER,	   ['_'] = EITHER,
	['-'] = EITHER,		['$'] = EITHER,		['.'] = CHARACTER_IN_WORD,
};

static bool read_escape(Str rest, uint64_t *byte)
{
	return rest.size >= 3 && rest.data[0] == '\\' &&
	       str_to_unsigned((Str){ (char[]){ '0', 'x', rest.data[1], rest.data[2] }, 4 }, byte);
}

Str name_unquoted(Arena *arena, Str written)
{
	if (written.size < 2 || written.data[0] != '"')
		return written;

	Str rest = { written.data + 1, written.size - 2 };

	if (!memchr(rest.data, '\\', rest.size))
		return rest;

	char *bytes = arena_allocate(arena, rest.size);
	size_t size = 0;

	while (rest.size) {
		uint64_t byte = (unsigned char)rest.data[0];

		if (!str_consume(&rest, STR("\\\\")))
			rest = str_drop(rest, read_escape(rest, &byte) ? 3 : 1);
		bytes[size++] = (char)byte;
	}
	return (Str){ bytes, size };
}

static bool needs_quotes(Str bytes)
{
	for (size_t i = 0; i < bytes.size; i++)
		if (!is_word_character(bytes.data[i]) || bytes.data[i] == '$')
			return true;
	return !bytes.size || is_digit(bytes.data[0]);
}

Str name_escaped(Arena *arena, Str bytes)
{
	char *text = arena_allocate(arena, 3 * bytes.size), *at = text;

	for (size_t i = 0; i < bytes.size; i++) {
		const unsigned char byte = (unsigned char)bytes.data[i];

		if (byte == '\\')
			*at++ = '\\';
		if (byte >= ' ' && byte <= '~' && byte != '"') {
			*at++ = (char)byte;
			continue;
		}
		*at++ = '\\';
		*at++ = "0123456789ABCDEF"[byte >> 4];
		*at++ = "0123456789ABCDEF"[byte & 15];
	}
	return str_between(text, at);
}

Str name_quoted(Arena *arena, Str bytes)
{
	if (!needs_quotes(bytes))
		return bytes;

	const Str escaped = name_escaped(arena, bytes);

	return arena_format(arena, "\"%.*s\"", STR_ARG(escaped));
}

Str name_canonical(Arena *arena, Str written)
{
	if (!written.size || is_digit(written.data[0]))
		return written;
	if (written.data[0] != '"' && !memchr(written.data, '$', written.size))
		return written;
	return name_quoted(arena, name_unquoted(arena, written));
}
