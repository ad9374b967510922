/* A directive's pattern, as a row of pieces that must match one after another. */
#ifndef MIRCHECK_PATTERN_H
#define MIRCHECK_PATTERN_H

#include "mir/support/directive.h"
#include "src/mircheck/expression.h"

typedef enum {
	PIECE_TEXT,
	PIECE_REGEX,	  /* {{...}}, [[NAME:...]] or [[#NAME:]] */
	PIECE_VARIABLE,	  /* [[NAME]], defined by an earlier directive */
	PIECE_REPETITION, /* [[NAME]], defined earlier in this pattern */
	PIECE_EXPRESSION, /* [[#...]] with a value to match */
} PieceKind;

typedef struct {
	PieceKind kind;
	uint32_t repeated;  /* the piece that a PIECE_REPETITION repeats */
	Str text;	    /* to match, or between the brackets */
	Variable *variable; /* that it defines or, for PIECE_VARIABLE, uses; or nullptr */
	union {
		const Regex *regex;
		const NumericBlock *block;
	};
} Piece;

typedef VECTOR(Piece) Pattern;

typedef struct {
	DirectiveKind kind;
	uint32_t count;
	uint32_t line;
	Str name;
	Str written; /* the pattern, in its source */
	Diagnostics *diagnostics;
	Pattern pattern; /* empty in the commonest case: `written` is to be found as it stands */
} Check;

/* `scratch` is reused from one pattern to the next. */
void check_parse(Parser *parser, const Directive *directive, Pattern *scratch, Check *check);

#endif
