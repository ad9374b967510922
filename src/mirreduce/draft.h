/* The file under reduction as pieces of text, and the choice of what to take out of it. */
#ifndef SRC_MIRREDUCE_DRAFT_H
#define SRC_MIRREDUCE_DRAFT_H

#include "src/mirreduce/specimen.h"

typedef struct {
	Str name;
	Str text; /* as print_function writes it, perhaps less some keys */
} DraftFunction;

/* It owns nothing. */
typedef struct {
	Str heading; /* the RUN line */
	Str module;  /* the lines of embedded IR; empty if there is none */
	VECTOR(DraftFunction) functions;
} Draft;

/*
 * A stage goes through all that it could simplify, in a fixed order, and asks of each piece whether
 * it is chosen.  With an empty range that only counts the pieces.
 */
typedef struct {
	uint32_t first, end;
	uint32_t offered;
} Choice;

static inline bool is_chosen(Choice *choice)
{
	const uint32_t index = choice->offered++;

	return index >= choice->first && index < choice->end;
}

/* Whether any piece has been chosen since `offered` was `earlier`. */
static inline bool chose_since(const Choice *choice, uint32_t earlier)
{
	return MAX(earlier, choice->first) < MIN(choice->offered, choice->end);
}

Draft draft_of(Arena *arena, const Specimen *specimen, Str heading);
Draft draft_copy(Arena *arena, const Draft *draft);
/* Changes `fn` where llc could not read back its own spelling. */
DraftFunction draft_function(Arena *arena, Function *fn);
void print_draft(Buffer *out, const Draft *draft);

#endif
