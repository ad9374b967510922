/*
 * Lines are matched by identity, not by text: an instruction that a pass edits is still the same
 * instruction.  That makes the cost n log n, however much has changed.
 */
#include "src/mirrun/snapshot.h"

#include "mir/text/print.h"

static LineKind kind_of(Str line)
{
	if (str_starts_with(line, STR("bb.")))
		return LINE_LABEL;
	line = str_trim(line);
	return !line.size || str_equal(line, STR("}")) || str_starts_with(line, STR("liveins:")) ||
			       str_starts_with(line, STR("successors:"))
		       ? LINE_OTHER
		       : LINE_INSTR;
}

Snapshot snapshot_take(Arena *arena, const Function *fn)
{
	Buffer body = {};
	Snapshot snapshot = {};
	const Block *block = fn->first_block;
	const Instr *instr = nullptr;

	print_body(&body, fn);
	snapshot.text = arena_copy(arena, buffer_text(&body));
	buffer_release(&body);
	for (Str rest = snapshot.text; rest.size;) {
		const Str text = str_split(&rest, '\n');
		const LineKind kind = kind_of(text);

		if (kind == LINE_LABEL && snapshot.lines.count) {
			block = block->next;
			instr = nullptr;
		} else if (kind == LINE_INSTR) {
			instr = instr ? instr->next : block->first;
		}
		vector_push(arena, &snapshot.lines,
			    (BodyLine){ text, kind, block, kind == LINE_INSTR ? instr : nullptr,
					block->number });
	}
	return snapshot;
}

/* Dense over instructions and labels.  0 for the lines that have no identity. */
static uint32_t identity_of(const BodyLine *line)
{
	if (line->instr)
		return 2 * line->instr->id + 1;
	return line->kind == LINE_LABEL ? 2 * line->block_number + 2 : 0;
}

/* The lines that both snapshots have, in the order of the second. */
static Rows find_survivors(Arena *arena, const Snapshot *before, const Snapshot *after)
{
	uint32_t highest = 0;
	Rows survivors = {};

	for_each (line, &before->lines)
		highest = MAX(highest, identity_of(line));

	const BodyLine **earlier = ARENA_ARRAY(arena, const BodyLine *, highest + 1);

	for_each (line, &before->lines)
		earlier[identity_of(line)] = line;
	for_each (line, &after->lines) {
		const uint32_t identity = identity_of(line);

		if (identity && identity <= highest && earlier[identity])
			vector_push(arena, &survivors, (Row){ earlier[identity], line });
	}
	return survivors;
}

/* Keeps a longest run that is in order on both sides.  The others have moved. */
static void drop_moved(Arena *arena, Rows *rows)
{
	uint32_t *run_ends = ARENA_ARRAY(arena, uint32_t, rows->count); /* by length, less one */
	uint32_t *previous = ARENA_ARRAY(arena, uint32_t, rows->count);
	uint32_t longest = 0;

	for (uint32_t i = 0; i < rows->count; i++) {
		uint32_t low = 0;

		for (uint32_t high = longest; low < high;) {
			const uint32_t middle = (low + high) / 2;

			if (rows->items[run_ends[middle]].before < rows->items[i].before)
				low = middle + 1;
			else
				high = middle;
		}
		previous[i] = low ? run_ends[low - 1] : 0;
		run_ends[low] = i;
		longest = MAX(longest, low + 1);
	}
	for (uint32_t i = longest; i > 1; i--)
		run_ends[i - 2] = previous[run_ends[i - 1]];
	for (uint32_t i = 0; i < longest; i++)
		rows->items[i] = rows->items[run_ends[i]];
	rows->count = longest;
}

static Str first_word(Str text)
{
	text = str_trim(text);
	return str_split(&text, ' ');
}

/* A new instruction inherits the position of the one that it replaces. */
static bool correspond(const BodyLine *a, const BodyLine *b)
{
	if (a->instr || b->instr)
		return a->instr && b->instr && a->instr->loc == b->instr->loc;
	return str_equal(first_word(a->text), first_word(b->text));
}

/* The next row between two survivors.  Of several replacements, the last gives the result. */
static Row next_in_gap(Row next, Row end)
{
	if (next.before == end.before)
		return (Row){ nullptr, next.after };
	if (next.after == end.after)
		return (Row){ next.before, nullptr };
	if (correspond(next.before, next.after))
		return next.after + 1 < end.after && correspond(next.before, next.after + 1)
			       ? (Row){ nullptr, next.after }
			       : next;
	if (next.before->instr &&
	    (!next.after->instr || next.before->instr->loc < next.after->instr->loc))
		return (Row){ next.before, nullptr };
	return (Row){ nullptr, next.after };
}

static void fill_gap(Arena *arena, Row next, Row end, Rows *rows)
{
	while (next.before != end.before || next.after != end.after) {
		const Row row = next_in_gap(next, end);

		next.before += row.before != nullptr;
		next.after += row.after != nullptr;
		vector_push(arena, rows, row);
	}
}

Rows snapshots_align(Arena *arena, const Snapshot *before, const Snapshot *after)
{
	Rows survivors = find_survivors(arena, before, after), rows = {};
	Row next = { before->lines.items, after->lines.items };

	if (!next.before || !next.after)
		return rows;

	const Row end = { next.before + before->lines.count, next.after + after->lines.count };

	drop_moved(arena, &survivors);
	for_each (survivor, &survivors) {
		fill_gap(arena, next, *survivor, &rows);
		vector_push(arena, &rows, *survivor);
		next = (Row){ survivor->before + 1, survivor->after + 1 };
	}
	fill_gap(arena, next, end, &rows);
	return rows;
}
