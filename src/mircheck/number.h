/* The values of numeric variables, and the formats in which the input spells them. */
#ifndef MIRCHECK_NUMBER_H
#define MIRCHECK_NUMBER_H

#include "mir/support/arena.h"

/* Wide enough for sums and products of 64-bit values, signed or not; aligned as the arena is. */
typedef __int128 Number [[gnu::aligned(8)]];

typedef struct {
	char conversion; /* u, d, x or X; 0 if none was chosen */
	bool prefixed;	 /* with 0x */
	uint8_t precision;
} Format;

static inline bool format_equal(Format a, Format b)
{
	return a.conversion == b.conversion && a.prefixed == b.prefixed &&
	       a.precision == b.precision;
}

/* A regular expression for any number in this format. */
Str format_regex(Arena *arena, Format format);

/* False for a negative number in a format that has no sign. */
bool number_to_text(Arena *arena, Number value, Format format, Str *text);

/* Reads text that format_regex matched.  False if the number does not fit. */
bool number_from_text(Str text, Format format, Number *value);

/* Consumes at least one digit.  False if there is none or the number does not fit. */
bool number_consume_digits(Str *text, unsigned base, Number *value);

#endif
