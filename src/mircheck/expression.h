/* Numeric blocks: [[#%FORMAT, NAME: == EXPRESSION]], in which every part is optional. */
#ifndef MIRCHECK_EXPRESSION_H
#define MIRCHECK_EXPRESSION_H

#include "src/mircheck/parser.h"

typedef struct Term Term;
typedef VECTOR(Term) Expression;

typedef struct {
	Format format;
	Variable *defined;     /* or nullptr */
	Expression expression; /* empty for "any number" */
} NumericBlock;

/* `text` is what follows the "#".  `assignment` follows the name: ':' here and '=' in -D. */
NumericBlock numeric_block_parse(Parser *parser, Str text, char assignment);

/* The older form without "#": @LINE, @LINE+N or @LINE-N. */
NumericBlock line_block_parse(Parser *parser, Str text);

/* Returns nullptr, or why there is no value. */
const char *expression_evaluate(Arena *arena, const Expression *expression, Number *value);

#endif
