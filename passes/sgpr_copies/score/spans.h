/* Sets of numbers, as their sorted runs.  A set is never changed once made, so it can be shared. */
#ifndef PASSES_SGPR_COPIES_SPANS_H
#define PASSES_SGPR_COPIES_SPANS_H

#include "mir/support/vector.h"

typedef struct {
	uint32_t first, end;
} Span;

typedef VECTOR(Span) Spans;

#define for_each_member(member, set)                                                               \
	for_each (member##_span, set)                                                              \
		for (uint32_t member = member##_span->first; member < member##_span->end; member++)

/* The set of all that the runs in `heap` cover.  They may overlap, and are left in any order. */
Spans spans_gather(Arena *arena, Spans *heap);
void spans_heap_up(Arena *arena, Spans *heap, Spans set);

Spans spans_without(Arena *arena, Spans set, Spans removed);

uint32_t spans_size(Spans set);
bool spans_include(Spans outer, Spans inner);
bool spans_have(Spans set, uint32_t member);

#endif
