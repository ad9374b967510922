/* What the readers of patterns and of numeric expressions share: variables, and a way to fail. */
#ifndef MIRCHECK_PARSER_H
#define MIRCHECK_PARSER_H

#include "mir/support/diagnostics.h"
#include "mir/support/map.h"
#include "src/mircheck/number.h"
#include "src/mircheck/options.h"
#include "src/mircheck/regex.h"

typedef struct {
	Str name;
	bool is_text, is_number; /* how the checks read so far have treated it */
	Format format;
	uint32_t first_line; /* of a number's first definition */
	bool has_text, has_number;
	Str text;
	Number number;
	bool in_scope_list;
} Variable;

typedef struct {
	Arena *arena;
	const Options *options;
	RegexSet *regexes;
	Map variable_numbers;
	VECTOR(Variable *) variables;
	Diagnostics *diagnostics; /* about the text being read */
	uint32_t line;		  /* 0 on the command line */
} Parser;

/* Reports a fault in the checks and exits. */
[[noreturn, gnu::format(printf, 3, 4)]]
void fail_at(Parser *parser, const char *at, const char *format, ...);

/* name = [ "$" | "@" ] ( letter | "_" ) { letter | digit | "_" }.  Empty if there is none. */
Str consume_name(Str *text);

/* Creates the variable at its first mention. */
Variable *variable_named(Parser *parser, Str name);

/* The variable that a definition of text names; `name` must hold nothing else. */
Variable *define_text_variable(Parser *parser, Str name);
Variable *define_number_variable(Parser *parser, Str name, Format format);

#endif
