#include "src/mircheck/dump.h"

#include <stdio.h>
#include <stdlib.h>
#include <unistd.h>

#include "mir/support/file.h"

enum { MARGIN = 20 };

static const struct {
	char marker, colour[8], meaning[64];
} styles[] = {
	[OUTCOME_MISSING] = { 'X', "1;31", "where the search for a missing pattern began" },
	[OUTCOME_WRONG_LINE] = { '!', "1;31", "a NEXT, SAME or EMPTY match on the wrong line" },
	[OUTCOME_FORBIDDEN] = { '!', "1;31", "a match of a NOT pattern" },
	[OUTCOME_UNSEARCHABLE] = { 'X', "1;31", "where a search could not be made" },
	[OUTCOME_NEAREST] = { '?', "1;35", "the line most like a missing pattern" },
	[OUTCOME_MATCHED] = { '^', "1;32", "a good match (-v)" },
	[OUTCOME_ABSENT] = { 'X', "1;32",
			     "where the search for an absent NOT pattern began (-vv)" },
	[OUTCOME_OVERLAPPED] = { '!', "1;36", "a DAG match passed over for overlapping (-vv)" },
};

typedef struct {
	const Annotation *annotation;
	Position position;
} Mark;

void dump_print_legend(void)
{
	puts("The annotated input shows each line after its number.  Under a line stand its "
	     "marks,\n"
	     "each after the name of a directive and its line in the check file:\n");
	for (size_t i = 0; i < COUNT_OF(styles); i++)
		printf("  %c~~  %s\n", styles[i].marker, styles[i].meaning);
	puts("  ...  lines left out; see -dump-input-filter and -dump-input-context");
}

static int compare_marks(const void *a, const void *b)
{
	const Mark *left = a, *right = b;

	if (left->position.line != right->position.line)
		return left->position.line < right->position.line ? -1 : 1;
	return (left->annotation > right->annotation) - (left->annotation < right->annotation);
}

static void put_mark(const Report *report, const Mark *mark, Buffer *out)
{
	const Annotation *annotation = mark->annotation;
	const size_t column = mark->position.column - 1, start = out->size;
	const size_t width = MIN(annotation->range.end - annotation->range.start,
				 mark->position.line_text.size - column);

	put_str(out, annotation->check->name);
	if (annotation->check->line)
		put_format(out, ":%u", annotation->check->line);
	put_repeated(out, ' ', MARGIN + 2 + column - MIN(out->size - start, MARGIN + 1 + column));
	if (report->options->colour)
		put_format(out, "\033[%sm", styles[annotation->outcome].colour);
	put_char(out, styles[annotation->outcome].marker);
	put_repeated(out, '~', MAX(width, 1) - 1);
	put_format(out, " %s%s\n", annotation->note, report->options->colour ? "\033[0m" : "");
}

static void put_line(Buffer *out, uint32_t number, Str line)
{
	put_format(out, "%*u: ", MARGIN, number);
	for (size_t i = 0; i < line.size; i++)
		put_char(out, (unsigned char)line.data[i] >= ' ' ? line.data[i]
			      : line.data[i] == '\t'		 ? ' '
								 : '?');
	put_char(out, '\n');
}

/* Element N of the result is how many more shown stretches begin at line N than end before it. */
static int32_t *count_stretches(const Report *report, const Mark *marks, uint32_t line_count)
{
	const Options *options = report->options;
	const uint32_t context = MIN(options->dump_context, line_count);
	int32_t *changes = ARENA_ARRAY(report->arena, int32_t, line_count + 2);

	changes[1] = options->dump_filter == FILTER_ALL;
	for (const Mark *mark = marks; mark < marks + report->annotations.count; mark++) {
		const uint32_t first = mark->position.line;
		const uint32_t last = options->dump_filter == FILTER_ANNOTATION_FULL
					      ? source_position(report->about_input.source,
								(Loc)mark->annotation->range.end)
							.line
					      : first;

		if (options->dump_filter == FILTER_ERROR &&
		    mark->annotation->outcome > OUTCOME_NEAREST)
			continue;
		changes[first > context ? first - context : 1]++;
		changes[MIN(last + context, line_count) + 1]--;
	}
	return changes;
}

static Mark *sorted_marks(const Report *report)
{
	const uint32_t count = report->annotations.count;
	Mark *marks = ARENA_ARRAY(report->arena, Mark, count);

	for (uint32_t i = 0; i < count; i++) {
		const Annotation *annotation = &report->annotations.items[i];

		marks[i] = (Mark){ annotation, source_position(report->about_input.source,
							       (Loc)annotation->range.start) };
	}
	qsort(marks, count, sizeof *marks, compare_marks);
	return marks;
}

void dump_input(const Report *report)
{
	const Source *source = report->about_input.source;
	const uint32_t line_count = source_position(source, (Loc)source->text.size).line;
	const Mark *mark = sorted_marks(report), *const end = mark + report->annotations.count;
	const int32_t *changes = count_stretches(report, mark, line_count);
	Str rest = source->text;
	Buffer out = {};
	int32_t stretches = 0;

	put_format(&out, "\nThe input, %s (-dump-input=help explains the marks):\n", source->name);
	for (uint32_t number = 1; number <= line_count; number++) {
		const bool was_shown = stretches || number == 1;
		const bool exists = rest.size || (mark < end && mark->position.line == number);
		const Str line = str_split(&rest, '\n');

		stretches += changes[number];
		if (exists && stretches)
			put_line(&out, number, line);
		else if (exists && was_shown)
			put_format(&out, "%*s\n", MARGIN, "...");
		for (; mark < end && mark->position.line == number; mark++)
			if (stretches)
				put_mark(report, mark, &out);
	}
	descriptor_write(STDERR_FILENO, buffer_text(&out));
	buffer_release(&out);
}
