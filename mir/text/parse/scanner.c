#include "mir/text/parse/scanner.h"

#include <inttypes.h>

/* More of a name than this does not help a message. */
enum { QUOTED_LIMIT = 200 };

void fail_at(Scanner *scanner, Loc loc, const char *format, ...)
{
	va_list arguments;

	va_start(arguments);
	diagnose_list(scanner->diagnostics, SEVERITY_ERROR, loc, format, arguments);
	va_end(arguments);
	longjmp(*scanner->escape, 1);
}

void fail_expected(Scanner *scanner, const char *what)
{
	if (at_line_end(scanner))
		fail_at(scanner, here(scanner), "expected %s, found the end of the line", what);

	if (looking_at(scanner, STR("\xc2\xa0")))
		fail_at(scanner, here(scanner), "here is a no-break space; use plain ones");
	if (peek(scanner) == '\033')
		fail_at(scanner, here(scanner),
			"here is a terminal's colour code; paste plain text");

	const char *end = scanner->at + 1;

	if (is_word_character(peek(scanner)) || strchr("%@!&", peek(scanner)))
		end = skip_characters(end, CHARACTER_IN_WORD);
	while ((*end & 0xc0) == 0x80)
		end++;
	fail_at(scanner, here(scanner), "expected %s, found '%.*s'", what,
		(int)MIN(end - scanner->at, QUOTED_LIMIT), scanner->at);
}

void fail_unknown(Scanner *scanner, Loc loc, const char *what, Str name, Str nearest)
{
	name.size = MIN(name.size, QUOTED_LIMIT);
	if (!nearest.size)
		fail_at(scanner, loc, "unknown %s '%.*s'", what, STR_ARG(name));
	fail_at(scanner, loc, "unknown %s '%.*s'; did you mean '%.*s'?", what, STR_ARG(name),
		STR_ARG(nearest));
}

const char *skip_comments(const char *at)
{
	for (;;) {
		while (is_blank(*at))
			at++;
		if (*at == ';')
			return strchrnul(at, '\n');
		if (at[0] != '/' || at[1] != '*')
			return at;

		const char *end = at + 2;

		while (*end && *end != '\n' && (end[0] != '*' || end[1] != '/'))
			end++;
		if (*end != '*')
			return at;
		at = end + 2;
	}
}

Str peek_name(Scanner *scanner)
{
	if (peek(scanner) != '"')
		return peek_word(scanner);

	const char *end = scanner->at + 1 + strcspn(scanner->at + 1, "\"\n");

	if (*end != '"')
		fail_at(scanner, here(scanner), "this string is not closed on its line");
	return str_between(scanner->at, end + 1);
}

Str take_name(Scanner *scanner, const char *what)
{
	const Str name = peek_name(scanner);

	if (!name.size)
		fail_expected(scanner, what);
	advance_to(scanner, str_end(name));
	return name;
}

bool accept_spelling(Scanner *scanner, const Spelling *table, uint32_t *value)
{
	const Str name = peek_name(scanner);

	if (!spelling_find(table, name, value))
		return false;
	advance_to(scanner, str_end(name));
	return true;
}

uint32_t take_spelling(Scanner *scanner, const Spelling *table, const char *what)
{
	uint32_t value;

	if (!accept_spelling(scanner, table, &value))
		fail_unknown(scanner, here(scanner), what, peek_name(scanner),
			     spelling_nearest(table, peek_name(scanner)));
	return value;
}

static inline uint64_t take_digits(Scanner *scanner, const char *what, uint64_t limit)
{
	const char *at = scanner->at;
	uint64_t value = 0;
	bool overflows = false;

	if (!is_digit(*at))
		fail_expected(scanner, what);
	for (; is_digit(*at); at++) {
		overflows |= ckd_mul(&value, value, 10);
		overflows |= ckd_add(&value, value, *at - '0');
	}
	if (overflows || value > limit)
		fail_at(scanner, here(scanner), "%s can be at most %" PRIu64, what, limit);
	scanner->at = at;
	return value;
}

uint32_t take_token_number(Scanner *scanner, const char *what)
{
	return (uint32_t)take_digits(scanner, what, UINT32_MAX);
}

int64_t take_integer(Scanner *scanner, const char *what)
{
	const bool negative = accept_prefix(scanner, STR("-"));
	const uint64_t magnitude =
		take_digits(scanner, what, negative ? UINT64_C(1) << 63 : UINT64_MAX);

	advance_to(scanner, scanner->at);
	return (int64_t)(negative ? 0 - magnitude : magnitude);
}

uint64_t take_unsigned(Scanner *scanner, const char *what, uint64_t limit)
{
	uint64_t value;

	if (!looking_at(scanner, STR("0x"))) {
		value = take_digits(scanner, what, limit);
		advance_to(scanner, scanner->at);
		return value;
	}
	if (!str_to_unsigned(peek_word(scanner), &value) || value > limit)
		fail_at(scanner, here(scanner), "%s must be a number up to 0x%" PRIx64, what,
			limit);
	take_word(scanner);
	return value;
}

uint64_t take_alignment(Scanner *scanner)
{
	const Loc loc = here(scanner);
	const uint64_t alignment = take_unsigned(scanner, "an alignment", UINT64_MAX);

	if (!is_power_of_two(alignment))
		fail_at(scanner, loc, "an alignment must be a power of two");
	return alignment;
}

int64_t take_offset(Scanner *scanner)
{
	if (accept(scanner, '+'))
		return take_integer(scanner, "an offset");
	return accept(scanner, '-') ? (int64_t)(0 - (uint64_t)take_integer(scanner, "an offset"))
				    : 0;
}
