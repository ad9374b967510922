/* The `%` forms that stand for shell text, and so are expanded before a RUN line is parsed. */
#ifndef MIRTEST_SUBSTITUTE_H
#define MIRTEST_SUBSTITUTE_H

#include "src/mirtest/test.h"

typedef struct {
	Str name, value;
} Definition;

typedef VECTOR(Definition) Definitions;

/* Appends `text` with the numbers for %(line), %(line+N) and %(line-N) filled in. */
void put_with_line_numbers(Buffer *out, Str text, uint32_t line);

/* These two log a fault at `loc` and return false.  `text` is "%{name} = value". */
bool substitution_define(Test *test, Loc loc, Definitions *definitions, Str text, bool again);

/* Expands %if, then the definitions from the newest to the oldest. */
bool substitute_text(Test *test, Loc loc, const Definitions *definitions, Str *text);

#endif
