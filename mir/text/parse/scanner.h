/*
 * Reads the words and numbers of MIR straight from the source, with no token stream.  Each call
 * that takes something also takes the blanks and comments after it, but never a newline.  The text
 * ends in a newline or a NUL, so nothing here needs a bound.
 */
#ifndef MIR_TEXT_PARSE_SCANNER_H
#define MIR_TEXT_PARSE_SCANNER_H

#include <setjmp.h>

#include "mir/frame.h"
#include "mir/support/diagnostics.h"
#include "mir/text/syntax/names.h"
#include "mir/text/syntax/spelling.h"

typedef struct {
	const char *at;
	const char *taken_end; /* of the last thing taken, without the blanks after it */
	const char *origin;
	Loc origin_loc;
	Diagnostics *diagnostics;
	jmp_buf *escape; /* where the first error goes */
} Scanner;

[[noreturn, gnu::format(printf, 3, 4)]]
void fail_at(Scanner *scanner, Loc loc, const char *format, ...);
/* "expected WHAT, found ..." at the current position. */
[[noreturn]] void fail_expected(Scanner *scanner, const char *what);
/* "unknown WHAT 'NAME'; did you mean 'NEAREST'?" */
[[noreturn]] void fail_unknown(Scanner *scanner, Loc loc, const char *what, Str name, Str nearest);

static inline Loc loc_of(const Scanner *scanner, const char *at)
{
	return scanner->origin_loc + (Loc)(at - scanner->origin);
}

static inline Loc here(const Scanner *scanner)
{
	return loc_of(scanner, scanner->at);
}

static inline char peek(const Scanner *scanner)
{
	return *scanner->at;
}

static inline bool at_line_end(const Scanner *scanner)
{
	return peek(scanner) == '\n' || !peek(scanner);
}

const char *skip_comments(const char *at);

/* Takes everything before `end`. */
static inline void advance_to(Scanner *scanner, const char *end)
{
	scanner->taken_end = end;
	while (*end == ' ')
		end++;
	scanner->at =
		unlikely(*end == ';' || *end == '/' || *end == '\t') ? skip_comments(end) : end;
}

/* Starts to read a key's value. */
static inline void scan_scalar(Scanner *scanner, Scalar scalar)
{
	scanner->origin = scalar.text.data ? scalar.text.data : "";
	scanner->origin_loc = scalar.loc;
	advance_to(scanner, scanner->origin);
}

static inline bool accept(Scanner *scanner, char c)
{
	if (peek(scanner) != c)
		return false;
	advance_to(scanner, scanner->at + 1);
	return true;
}

static inline void expect(Scanner *scanner, char c)
{
	if (!accept(scanner, c))
		fail_expected(scanner, (char[]){ '\'', c, '\'', '\0' });
}

static inline void expect_end(Scanner *scanner)
{
	if (!at_line_end(scanner))
		fail_expected(scanner, "nothing more");
}

static inline bool looking_at(const Scanner *scanner, Str prefix)
{
	for (size_t i = 0; i < prefix.size; i++)
		if (scanner->at[i] != prefix.data[i])
			return false;
	return true;
}

/* Takes the start of a token, such as "%bb.", so no blanks are skipped. */
static inline bool accept_prefix(Scanner *scanner, Str prefix)
{
	if (!looking_at(scanner, prefix))
		return false;
	scanner->at += prefix.size;
	return true;
}

/* Empty if no word comes next. */
static inline Str peek_word(const Scanner *scanner)
{
	return str_between(scanner->at, skip_characters(scanner->at, CHARACTER_IN_WORD));
}

static inline Str take_word(Scanner *scanner)
{
	const Str word = peek_word(scanner);

	advance_to(scanner, str_end(word));
	return word;
}

static inline bool accept_word(Scanner *scanner, Str word)
{
	if (!looking_at(scanner, word) || is_word_character(scanner->at[word.size]))
		return false;
	advance_to(scanner, scanner->at + word.size);
	return true;
}

/* A word, or a string with its quotes. */
Str peek_name(Scanner *scanner);
Str take_name(Scanner *scanner, const char *what);

bool accept_spelling(Scanner *scanner, const Spelling *table, uint32_t *value);
uint32_t take_spelling(Scanner *scanner, const Spelling *table, const char *what);

/* Decimal.  A number from 2^63 on wraps round to a negative one. */
int64_t take_integer(Scanner *scanner, const char *what);
/* Decimal or hexadecimal, and at most `limit`. */
uint64_t take_unsigned(Scanner *scanner, const char *what, uint64_t limit);

/* The decimal number in a token such as "%bb.3.exit", so no blanks are skipped after it. */
uint32_t take_token_number(Scanner *scanner, const char *what);

uint64_t take_alignment(Scanner *scanner);

/* "+ N" or "- N"; 0 if neither comes next. */
int64_t take_offset(Scanner *scanner);

#endif
