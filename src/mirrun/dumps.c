#include "src/mirrun/dumps.h"

#include "mir/text/print.h"
#include "mir/text/syntax/names.h"

enum { CONTEXT_ROWS = 3 };

#define BOLD "1"
#define RED "31"
#define GREEN "32"
#define CYAN "36"

/* `colour` is nullptr for a plain line. */
static void put_line(Diagnostics *to, const char *colour, const char *lead, Str text)
{
	const bool coloured = to->colour && colour;

	if (coloured)
		put_format(&to->text, "\033[%sm", colour);
	put_text(&to->text, lead);
	put_str(&to->text, text);
	put_text(&to->text, coloured ? "\033[0m\n" : "\n");
}

static void put_properties(Buffer *out, const Function *fn)
{
	static const struct {
		Property property;
		char name[16];
	} names[] = { { PROPERTY_SSA, "IsSSA" },
		      { PROPERTY_NO_PHIS, "NoPHIs" },
		      { PROPERTY_TRACKS_LIVENESS, "TracksLiveness" },
		      { PROPERTY_NO_VIRTUAL_REGS, "NoVRegs" },
		      { PROPERTY_LEGALIZED, "Legalized" },
		      { PROPERTY_BANKS_SELECTED, "RegBankSelected" },
		      { PROPERTY_SELECTED, "Selected" } };
	const size_t start = out->size;

	for (size_t i = 0; i < COUNT_OF(names); i++)
		if (fn->properties & names[i].property)
			put_format(out, "%s%s", out->size > start ? ", " : " ", names[i].name);
}

/* The lines around the body are those that scripts, and our own loader, know from llc. */
void dump_body(Diagnostics *to, const char *moment, const char *pass, const Function *fn)
{
	Arena arena = {};
	const Str name = name_escaped(&arena, fn->name);

	put_line(to, BOLD, "# *** IR Dump ", arena_format(&arena, "%s %s ***:", moment, pass));
	put_format(&to->text, "# Machine code for function %.*s:", STR_ARG(name));
	put_properties(&to->text, fn);
	put_text(&to->text, "\n\n");
	print_body(&to->text, fn);
	put_format(&to->text, "\n# End machine code for function %.*s.\n\n", STR_ARG(name));
	arena_release(&arena);
}

typedef struct {
	uint32_t before, after;
} LineCounts;

static LineCounts count_lines(const Rows *rows, uint32_t first, uint32_t end, LineCounts counts)
{
	for (uint32_t i = first; i < end; i++) {
		counts.before += rows->items[i].before != nullptr;
		counts.after += rows->items[i].after != nullptr;
	}
	return counts;
}

static void put_row(Diagnostics *to, const Row *row)
{
	if (!row_is_changed(row)) {
		put_line(to, nullptr, " ", row->before->text);
		return;
	}
	if (row->before)
		put_line(to, RED, "-", row->before->text);
	if (row->after)
		put_line(to, GREEN, "+", row->after->text);
}

/* Changes share a hunk when their contexts touch. */
static uint32_t hunk_end(const Rows *rows, uint32_t last_change)
{
	for (uint32_t i = last_change; i < rows->count && i <= last_change + 2 * CONTEXT_ROWS + 1;
	     i++)
		if (row_is_changed(&rows->items[i]))
			last_change = i;
	return MIN(last_change + CONTEXT_ROWS + 1, rows->count);
}

static void put_hunk_heading(Diagnostics *to, Arena *arena, LineCounts start, LineCounts size,
			     const Row *change)
{
	const BodyLine *line = change->after ? change->after : change->before;

	put_line(to, CYAN, "@@ ",
		 arena_format(arena, "-%u,%u +%u,%u @@ bb.%u", start.before, size.before,
			      start.after, size.after, line->block_number));
}

void dump_difference(Diagnostics *to, const char *pass, const Function *fn, const Rows *rows)
{
	Arena arena = {};
	const Str name = name_escaped(&arena, fn->name);
	LineCounts start = { 1, 1 };
	uint32_t counted = 0;

	for (uint32_t change = 0, end = 0; change < rows->count; change++) {
		if (change < end || !row_is_changed(&rows->items[change]))
			continue;
		if (!end) {
			put_line(to, BOLD, "--- ",
				 arena_format(&arena, "%.*s before %s", STR_ARG(name), pass));
			put_line(to, BOLD, "+++ ",
				 arena_format(&arena, "%.*s after %s", STR_ARG(name), pass));
		}

		const uint32_t first = change - MIN(change, CONTEXT_ROWS);

		end = hunk_end(rows, change);
		start = count_lines(rows, counted, first, start);
		counted = first;
		put_hunk_heading(to, &arena, start, count_lines(rows, first, end, (LineCounts){}),
				 &rows->items[change]);
		for (uint32_t i = first; i < end; i++)
			put_row(to, &rows->items[i]);
	}
	arena_release(&arena);
}
