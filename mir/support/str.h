/* A view of bytes that something else owns.  Not terminated. */
#ifndef MIR_SUPPORT_STR_H
#define MIR_SUPPORT_STR_H

#include "mir/support/base.h"

typedef struct {
	const char *data;
	size_t size;
} Str;

#define STR(literal) ((Str){ "" literal, sizeof(literal) - 1 })
#define STR_ARG(str) (int)(str).size, (str).data /* for "%.*s" */

static inline bool is_digit(char c)
{
	return c >= '0' && c <= '9';
}

static inline bool is_letter(char c)
{
	return (c | 0x20) >= 'a' && (c | 0x20) <= 'z';
}

static inline bool is_blank(char c)
{
	return c == ' ' || c == '\t';
}

static inline Str str_of(const char *text)
{
	return (Str){ text, strlen(text) };
}

static inline Str str_between(const char *start, const char *end)
{
	return (Str){ start, (size_t)(end - start) };
}

static inline const char *str_end(Str text)
{
	return text.data + text.size;
}

static inline Str str_drop(Str text, size_t count)
{
	return (Str){ text.data + count, text.size - count };
}

static inline bool str_starts_with(Str text, Str prefix)
{
	return text.size >= prefix.size &&
	       (!prefix.size || memcmp(text.data, prefix.data, prefix.size) == 0);
}

static inline bool str_ends_with(Str text, Str suffix)
{
	return text.size >= suffix.size &&
	       str_starts_with(str_drop(text, text.size - suffix.size), suffix);
}

static inline bool str_equal(Str a, Str b)
{
	return a.size == b.size && str_starts_with(a, b);
}

/* Drops `prefix` from the front of `text` if it is there. */
static inline bool str_consume(Str *text, Str prefix)
{
	if (!str_starts_with(*text, prefix))
		return false;
	*text = str_drop(*text, prefix.size);
	return true;
}

/* Byte by byte, with strcmp's signs. */
int str_compare(Str a, Str b);

/* Where `needle` first occurs in `text`, or nullptr. */
const char *str_find(Str text, Str needle);

/* Without white space, newlines included, at either end. */
Str str_trim(Str text);

/* Trims `text`, then drops `token` from its front if it is there. */
static inline bool str_accept(Str *text, const char *token)
{
	*text = str_trim(*text);
	return str_consume(text, str_of(token));
}

/* Returns the text up to the first `separator`, or all of it, and leaves what follows in `rest`. */
Str str_split(Str *rest, char separator);

/* The whole of `text` as a decimal or 0x number; false if it is none or does not fit. */
bool str_to_unsigned(Str text, uint64_t *value);

uint32_t str_hash(Str text);

#endif
