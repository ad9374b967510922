#include "passes/sgpr_copies/score/spans.h"

#include <stdlib.h>

static int compare_starts(const void *a, const void *b)
{
	const Span *left = a, *right = b;

	return (left->first > right->first) - (left->first < right->first);
}

void spans_heap_up(Arena *arena, Spans *heap, Spans set)
{
	for_each (span, &set)
		vector_push(arena, heap, *span);
}

Spans spans_gather(Arena *arena, Spans *heap)
{
	Spans set = {};

	if (heap->count > 1)
		qsort(heap->items, heap->count, sizeof(Span), compare_starts);
	for_each (span, heap) {
		if (set.count && span->first <= vector_last(&set).end)
			vector_last(&set).end = MAX(vector_last(&set).end, span->end);
		else
			vector_push(arena, &set, *span);
	}
	return set;
}

/* The index of the first run that ends after `number`. */
static uint32_t run_reaching(Spans set, uint32_t number)
{
	uint32_t low = 0, high = set.count;

	while (low < high) {
		const uint32_t middle = low + (high - low) / 2;

		if (set.items[middle].end > number)
			high = middle;
		else
			low = middle + 1;
	}
	return low;
}

Spans spans_without(Arena *arena, Spans set, Spans removed)
{
	Spans rest = {};

	if (!removed.count)
		return set;
	for_each (span, &set) {
		uint32_t first = span->first;

		for (uint32_t i = run_reaching(removed, first);
		     i < removed.count && removed.items[i].first < span->end; i++) {
			if (first < removed.items[i].first)
				vector_push(arena, &rest, (Span){ first, removed.items[i].first });
			first = removed.items[i].end;
		}
		if (first < span->end)
			vector_push(arena, &rest, (Span){ first, span->end });
	}
	return rest;
}

uint32_t spans_size(Spans set)
{
	uint32_t size = 0;

	for_each (span, &set)
		size += span->end - span->first;
	return size;
}

static bool covers(Spans set, Span span)
{
	const uint32_t run = run_reaching(set, span.first);

	return run < set.count && set.items[run].first <= span.first &&
	       span.end <= set.items[run].end;
}

bool spans_include(Spans outer, Spans inner)
{
	for_each (span, &inner)
		if (!covers(outer, *span))
			return false;
	return true;
}

bool spans_have(Spans set, uint32_t member)
{
	return covers(set, (Span){ member, member + 1 });
}
