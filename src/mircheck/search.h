/* Finds a pattern in the input: the leftmost match and, of those, the longest. */
#ifndef MIRCHECK_SEARCH_H
#define MIRCHECK_SEARCH_H

#include "src/mircheck/pattern.h"

/* Offsets into the input. */
typedef struct {
	size_t start, end;
} Range;

typedef struct {
	bool found;
	const char *fault; /* why the search could not be made, or nullptr */
} Match;

typedef struct Searcher Searcher;

Searcher *searcher_new(Arena *arena, RegexSet *regexes, Str input, bool ignore_case);
void searcher_release(Searcher *searcher);

/* A match sets `found`, and gives the variables that the pattern defines their values. */
Match search(Searcher *searcher, const Check *check, Range range, Range *found);

/* Takes the value from each variable whose name lacks a `$`. */
void forget_local_variables(Searcher *searcher);

/* Records that `variable` has gained a value. */
void note_assignment(Searcher *searcher, Variable *variable);

/* The text that a piece stands for now, if it is fixed.  Returns nullptr, or why it has none. */
const char *piece_value(Arena *arena, const Piece *piece, Str *text);

#endif
