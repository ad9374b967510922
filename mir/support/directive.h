/* Finds the directives of a check file (`CHECK:`, `GCN-NEXT:` and so on) where FileCheck does. */
#ifndef MIR_SUPPORT_DIRECTIVE_H
#define MIR_SUPPORT_DIRECTIVE_H

#include "mir/support/vector.h"

typedef enum {
	DIRECTIVE_PLAIN,
	DIRECTIVE_NEXT,
	DIRECTIVE_SAME,
	DIRECTIVE_EMPTY,
	DIRECTIVE_NOT,
	DIRECTIVE_DAG,
	DIRECTIVE_LABEL,
	DIRECTIVE_COUNT,
	DIRECTIVE_BAD_COUNT, /* -COUNT- without a positive number */
	DIRECTIVE_BAD_NOT,   /* -NOT joined to another suffix */
	DIRECTIVE_MENTION,   /* a comment that opens with a prefix, yet holds no directive */
} DirectiveKind;

typedef struct {
	DirectiveKind kind;
	bool literal;
	uint32_t prefix; /* an index into the check prefixes */
	uint32_t count;	 /* of matches wanted */
	uint32_t line;
	Str name; /* the prefix and its suffix */
	Str rest; /* of the line, after the colon or, if there is none, the name */
} Directive;

typedef struct {
	Str text; /* still to read */
	uint32_t line;
	StrList prefixes, comment_prefixes;
	char stops[256]; /* the first characters of all prefixes, and a line break */
} DirectiveScanner;

static inline bool is_word_char(char c)
{
	return is_letter(c) || is_digit(c) || c == '_';
}

static inline bool is_prefix_char(char c)
{
	return is_word_char(c) || c == '-';
}

/* The prefix characters at the front of `text`. */
Str leading_prefix_word(Str text);

/* Such as "-NEXT", for the kinds up to DIRECTIVE_COUNT. */
Str directive_suffix(DirectiveKind kind);

/* `word` without the directive suffix that ends it, if one does. */
Str without_directive_suffix(Str word);

/* COM and RUN. */
StrList default_comment_prefixes(Arena *arena);

/* `text` is that of a Source, whose every line has its line break.  No prefix may be empty. */
void directive_scanner_start(DirectiveScanner *scanner, Str text, StrList prefixes,
			     StrList comment_prefixes);

/* Reads the next line that has a directive or a mention, or returns false at the end. */
bool directive_next(DirectiveScanner *scanner, Directive *directive);

#endif
