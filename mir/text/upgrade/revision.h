/* The changes to a file's text that bring it up to date, and the notes that tell of them. */
#ifndef MIR_TEXT_REVISION_H
#define MIR_TEXT_REVISION_H

#include "mir/support/diagnostics.h"
#include "mir/support/vector.h"

typedef struct {
	Loc loc;
	uint32_t size; /* of the text that goes */
	Str replacement;
	const char *reason; /* the same for every revision of one kind */
} Revision;

typedef VECTOR(Revision) RevisionList;

/* Into file order.  Those at one place keep their order. */
void revisions_sort(Arena *arena, RevisionList *list);

/* One note for each kind, at its first place. */
void revisions_report(Arena *arena, const RevisionList *sorted, const char *lead,
		      Diagnostics *diagnostics);

/* Appends `text`, a part of the source, with the revisions that lie within it. */
void put_revised(Buffer *out, const Source *source, Str text, const RevisionList *sorted);

#endif
