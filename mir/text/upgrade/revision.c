#include "mir/text/upgrade/revision.h"

#include <stdlib.h>

#include "mir/support/map.h"

static int compare_places(const void *left, const void *right)
{
	const Revision *a = *(const Revision *const *)left, *b = *(const Revision *const *)right;

	if (a->loc != b->loc)
		return a->loc < b->loc ? -1 : 1;
	/* An insertion goes before the text that is replaced at the same place. */
	if (!a->size != !b->size)
		return a->size ? 1 : -1;
	return (a > b) - (a < b);
}

void revisions_sort(Arena *arena, RevisionList *list)
{
	const Revision **order = ARENA_ARRAY(arena, const Revision *, list->count);
	Revision *sorted = ARENA_ARRAY(arena, Revision, list->count);

	for (uint32_t i = 0; i < list->count; i++)
		order[i] = &list->items[i];
	qsort((void *)order, list->count, sizeof *order, compare_places);
	for (uint32_t i = 0; i < list->count; i++)
		sorted[i] = *order[i];
	*list = (RevisionList){ list->count ? sorted : nullptr, list->count, list->count };
}

void revisions_report(Arena *arena, const RevisionList *sorted, const char *lead,
		      Diagnostics *diagnostics)
{
	Map reported = {};

	for_each (revision, sorted)
		if (!(*map_slot(arena, &reported, str_of(revision->reason)))++)
			diagnose(diagnostics, SEVERITY_NOTE, revision->loc, "%s: %s", lead,
				 revision->reason);
}

void put_revised(Buffer *out, const Source *source, Str text, const RevisionList *sorted)
{
	for_each (revision, sorted) {
		const char *start = source->text.data + revision->loc;

		if (start < text.data || start + revision->size > str_end(text))
			continue;
		put_str(out, str_between(text.data, start));
		put_str(out, revision->replacement);
		text = str_between(start + revision->size, str_end(text));
	}
	put_str(out, text);
}
