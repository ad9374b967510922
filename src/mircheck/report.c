#include "src/mircheck/report.h"

enum { TRIGRAM_SLOTS = 1 << 12, NEAREST_SEARCH_SIZE = 1 << 16, VALUE_WIDTH = 200 };

static const char place_notes[][40] = {
	[OUTCOME_MISSING] = "the search began here",
	[OUTCOME_WRONG_LINE] = "it matches here",
	[OUTCOME_FORBIDDEN] = "it matches here",
	[OUTCOME_UNSEARCHABLE] = "the search began here",
	[OUTCOME_NEAREST] = "this line comes nearest",
	[OUTCOME_MATCHED] = "it matches here",
	[OUTCOME_ABSENT] = "the search began here",
	[OUTCOME_OVERLAPPED] = "it matches here",
};

static void annotate(Report *report, const Check *check, Outcome outcome, Range range,
		     const char *note, bool print)
{
	vector_push(report->arena, &report->annotations,
		    (Annotation){ check, outcome, range, note });
	if (!print)
		return;
	diagnose(&report->about_input, SEVERITY_NOTE, (Loc)range.start, "%s", place_notes[outcome]);
	diagnostics_flush(&report->about_input);
}

static void print_values(Report *report, const Check *check)
{
	Diagnostics *diagnostics = check->diagnostics;
	Map shown = {};

	for_each (piece, &check->pattern) {
		Str value;

		if ((piece->kind == PIECE_VARIABLE || piece->kind == PIECE_EXPRESSION) &&
		    !piece_value(report->arena, piece, &value) &&
		    !(*map_slot(report->arena, &shown, piece->text))++)
			put_format(&diagnostics->text, "  with %.*s = \"%.*s\"\n",
				   STR_ARG(piece->text), (int)MIN(value.size, VALUE_WIDTH),
				   value.data);
	}
}

static unsigned trigram_slot(const char *text)
{
	return str_hash((Str){ text, 3 }) % TRIGRAM_SLOTS;
}

/* Sets the slot of each three-letter run in the pattern's fixed text to 1, and counts them. */
static unsigned mark_trigrams(Report *report, const Check *check, uint32_t *slots)
{
	Buffer text = {};
	unsigned count = 0;

	if (!check->pattern.count)
		put_str(&text, check->written);
	for_each (piece, &check->pattern) {
		Str value;

		piece_value(report->arena, piece, &value);
		put_str(&text, value);
	}
	for (size_t i = 0; i + 3 <= text.size; i++) {
		count += !slots[trigram_slot(text.data + i)];
		slots[trigram_slot(text.data + i)] = 1;
	}
	buffer_release(&text);
	return count;
}

/* The first line that shares the most trigrams with the pattern, if it shares a third of them. */
static void point_at_nearest(Report *report, const Check *check, Range range)
{
	uint32_t last_seen[TRIGRAM_SLOTS] = {}; /* by line, from 2 */
	unsigned best_score = mark_trigrams(report, check, last_seen) / 3;
	Str rest = { report->input.data + range.start,
		     MIN(range.end - range.start, NEAREST_SEARCH_SIZE) };
	Str best = {};

	for (uint32_t number = 2; rest.size; number++) {
		const Str line = str_trim(str_split(&rest, '\n'));
		unsigned score = 0;

		for (size_t i = 0; i + 3 <= line.size; i++) {
			uint32_t *seen = &last_seen[trigram_slot(line.data + i)];

			score += *seen && *seen != number;
			*seen = *seen ? number : 0;
		}
		if (score > best_score) {
			best_score = score;
			best = line;
		}
	}
	if (best.data) {
		const size_t start = (size_t)(best.data - report->input.data);

		annotate(report, check, OUTCOME_NEAREST, (Range){ start, start + best.size },
			 "nearest line", true);
	}
}

void report_outcome(Report *report, const Check *check, Outcome outcome, Range range,
		    const char *note)
{
	const bool failed = outcome < OUTCOME_NEAREST;
	const bool print = failed || report->options->dump == DUMP_NEVER;

	if (!failed && report->options->verbosity < (outcome == OUTCOME_MATCHED ? 1U : 2U))
		return;
	if (print) {
		diagnose(check->diagnostics, failed ? SEVERITY_ERROR : SEVERITY_REMARK,
			 source_loc(check->diagnostics->source, check->written.data), "%.*s: %s",
			 STR_ARG(check->name), note);
		if (failed)
			print_values(report, check);
		diagnostics_flush(check->diagnostics);
	}
	annotate(report, check, outcome, range, note, print);
	if (outcome == OUTCOME_MISSING)
		point_at_nearest(report, check, range);
}
