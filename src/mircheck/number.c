#include "src/mircheck/number.h"

#include <ctype.h>

static const char lower_digits[] = "0123456789abcdef", upper_digits[] = "0123456789ABCDEF";

static unsigned format_base(Format format)
{
	return format.conversion == 'x' || format.conversion == 'X' ? 16 : 10;
}

Str format_regex(Arena *arena, Format format)
{
	const char *letters = format.conversion == 'x'	 ? "a-f"
			      : format.conversion == 'X' ? "A-F"
							 : "";
	const char *front = format.prefixed ? "0x" : format.conversion == 'd' ? "-?" : "";

	if (!format.precision)
		return arena_format(arena, "%s[0-9%s]+", front, letters);
	/* Zeros pad a number to the precision, never beyond it. */
	return arena_format(arena, "%s([1-9%s][0-9%s]*)?[0-9%s]{%u}", front, letters, letters,
			    letters, format.precision);
}

bool number_to_text(Arena *arena, Number value, Format format, Str *text)
{
	const char *digits = format.conversion == 'X' ? upper_digits : lower_digits;
	const unsigned base = format_base(format);
	char spelling[UINT8_MAX + sizeof "-0x"];
	char *const end = spelling + sizeof spelling, *at = end;
	unsigned __int128 rest = value < 0 ? -(unsigned __int128)value : (unsigned __int128)value;

	do {
		*--at = digits[rest % base];
		rest /= base;
	} while (rest || end - at < format.precision);
	if (format.prefixed) {
		*--at = 'x';
		*--at = '0';
	}
	if (value < 0)
		*--at = '-';
	*text = arena_copy(arena, str_between(at, end));
	return value >= 0 || format.conversion == 'd';
}

bool number_consume_digits(Str *text, unsigned base, Number *value)
{
	const size_t size = text->size;

	for (*value = 0; text->size; *text = str_drop(*text, 1)) {
		const char *digit =
			memchr(lower_digits, tolower((unsigned char)text->data[0]), base);

		if (!digit)
			break;
		if (ckd_mul(value, *value, base) || ckd_add(value, *value, digit - lower_digits))
			return false;
	}
	return text->size < size;
}

bool number_from_text(Str text, Format format, Number *value)
{
	const bool negative = str_consume(&text, STR("-"));

	if (format.prefixed)
		text = str_drop(text, strlen("0x"));
	if (!number_consume_digits(&text, format_base(format), value))
		return false;
	if (negative)
		*value = -*value;
	return true;
}
