/* A function's body as printed at one moment, and how two such bodies line up. */
#ifndef SRC_MIRRUN_SNAPSHOT_H
#define SRC_MIRRUN_SNAPSHOT_H

#include "mir/function.h"

typedef enum { LINE_LABEL, LINE_INSTR, LINE_OTHER } LineKind;

typedef struct {
	Str text;
	LineKind kind;
	const Block *block;
	const Instr *instr; /* a later pass may change or erase it, but its id and loc stay */
	uint32_t block_number;
} BodyLine;

typedef struct {
	Str text;
	VECTOR(BodyLine) lines;
} Snapshot;

Snapshot snapshot_take(Arena *arena, const Function *fn);

/* A line of each snapshot; one of the two may be nullptr. */
typedef struct {
	const BodyLine *before, *after;
} Row;

typedef VECTOR(Row) Rows;

/* Every line of both, in order.  An instruction stands beside what became of it. */
Rows snapshots_align(Arena *arena, const Snapshot *before, const Snapshot *after);

static inline bool row_is_changed(const Row *row)
{
	return !row->before || !row->after || !str_equal(row->before->text, row->after->text);
}

#endif
