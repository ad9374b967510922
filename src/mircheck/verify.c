/*
 * Labels cut the input into sections, which pass or fail on their own.  Within one, the ordered
 * checks match one after another.  Between two of them may stand groups of DAG checks, which match
 * in any order, and NOT checks, which wait for the next match to learn how far they reach.
 */
#include "src/mircheck/verify.h"

typedef struct {
	Arena *arena;
	const Options *options;
	const CheckFile *file;
	Report *report;
	Searcher *searcher;
	Range rest; /* of the section */
	VECTOR(const Check *) waiting_nots;
	VECTOR(Range) group; /* the matches of a DAG group, in input order */
} Verifier;

static Match find_empty_line(Str input, Range range, Range *found)
{
	const Str text = { input.data + range.start, range.end - range.start };
	const char *pair = str_find(text, STR("\n\n"));
	const size_t at = pair ? (size_t)(pair - input.data) + 1 : range.end;

	*found = (Range){ at, at };
	return (Match){ pair || str_ends_with(text, STR("\n")), nullptr };
}

/* Reports a search that could not be made. */
static Match find(Verifier *verifier, const Check *check, Range range, Range *found)
{
	const Match match = check->kind == DIRECTIVE_EMPTY
				    ? find_empty_line(verifier->report->input, range, found)
				    : search(verifier->searcher, check, range, found);

	if (match.fault)
		report_outcome(verifier->report, check, OUTCOME_UNSEARCHABLE, range, match.fault);
	return match;
}

/* `found_before` counts the matches that a COUNT check already has. */
static bool require(Verifier *verifier, const Check *check, Range range, uint32_t found_before,
		    Range *found)
{
	const Match match = find(verifier, check, range, found);

	if (!match.found && !match.fault)
		report_outcome(verifier->report, check, OUTCOME_MISSING, range,
			       found_before ? arena_format(verifier->arena, "only %u of %u found",
							   found_before, check->count)
						      .data
					    : "no match");
	return match.found && !match.fault;
}

/* Runs the waiting NOT checks from the start of the rest up to `end`. */
static bool settle_nots(Verifier *verifier, size_t end)
{
	const Range range = { verifier->rest.start, end };
	bool passed = true;

	for_each (check, &verifier->waiting_nots) {
		Range found;
		const Match match = find(verifier, *check, range, &found);

		if (match.found)
			report_outcome(verifier->report, *check, OUTCOME_FORBIDDEN, found,
				       "found what must be absent");
		else if (!match.fault)
			report_outcome(verifier->report, *check, OUTCOME_ABSENT, range, "absent");
		passed &= !match.found && !match.fault;
	}
	verifier->waiting_nots.count = 0;
	return passed;
}

static void restart_nots(Verifier *verifier)
{
	verifier->waiting_nots.count = 0;
	for_each (check, &verifier->file->implicit_nots)
		vector_push(verifier->arena, &verifier->waiting_nots, check);
}

static void add_to_group(Verifier *verifier, uint32_t index, Range found)
{
	vector_push(verifier->arena, &verifier->group, found);

	Range *slot = &verifier->group.items[index];

	memmove(slot + 1, slot, (verifier->group.count - 1 - index) * sizeof *slot);
	*slot = found;
}

/* Takes the first match that overlaps none of the group's. */
static bool match_dag(Verifier *verifier, const Check *check)
{
	const Range *taken = verifier->group.items;
	const uint32_t count = verifier->group.count;
	Range range = verifier->rest, found;

	for (uint32_t index = 0; require(verifier, check, range, 0, &found); index++) {
		while (index < count && taken[index].end <= found.start)
			index++;
		if (index >= count || found.end <= taken[index].start ||
		    verifier->options->allow_dag_overlap) {
			add_to_group(verifier, index, found);
			report_outcome(verifier->report, check, OUTCOME_MATCHED, found, "matched");
			return true;
		}
		report_outcome(verifier->report, check, OUTCOME_OVERLAPPED, found,
			       "passed over a match that another DAG check has");
		range.start = taken[index].end;
	}
	return false;
}

static bool close_group(Verifier *verifier)
{
	Range span = { SIZE_MAX, 0 };

	if (!verifier->group.count)
		return true;
	for_each (range, &verifier->group)
		span = (Range){ MIN(span.start, range->start), MAX(span.end, range->end) };
	verifier->group.count = 0;

	const bool passed = settle_nots(verifier, span.start);

	verifier->rest.start = span.end;
	return passed;
}

/* 0, 1, or 2 for more.  A lone CR counts, but one beside an LF does not. */
static unsigned line_breaks(Str text)
{
	unsigned count = 0;

	for (size_t i = 0; i < text.size && count < 2; i++)
		if (text.data[i] == '\n' || text.data[i] == '\r') {
			count++;
			i += str_starts_with(str_drop(text, i),
					     text.data[i] == '\n' ? STR("\n\r") : STR("\r\n"));
		}
	return count;
}

/* Why a match that starts at `start` is on the wrong line, or nullptr. */
static const char *line_fault(const Verifier *verifier, DirectiveKind kind, size_t start)
{
	if (kind != DIRECTIVE_SAME && kind != DIRECTIVE_NEXT && kind != DIRECTIVE_EMPTY)
		return nullptr;

	const char *input = verifier->report->input.data;
	const unsigned breaks =
		line_breaks(str_between(input + verifier->rest.start, input + start));

	if (kind == DIRECTIVE_SAME)
		return breaks ? "matches only on a later line than the previous match" : nullptr;
	if (!breaks)
		return "matches on the same line as the previous match, not the next";
	return breaks > 1 ? "matches only further down than the next line" : nullptr;
}

static bool match_in_order(Verifier *verifier, const Check *check)
{
	Range rest = verifier->rest, found;
	size_t start = 0;

	for (uint32_t i = 0; i < check->count; i++) {
		if (!require(verifier, check, rest, i, &found))
			return false;

		const char *fault = line_fault(verifier, check->kind, found.start);

		report_outcome(verifier->report, check,
			       fault ? OUTCOME_WRONG_LINE : OUTCOME_MATCHED, found,
			       fault ? fault : "matched");
		if (fault)
			return false;
		start = i ? start : found.start;
		/* An empty match that makes no progress would only be found again. */
		if (found.end == rest.start)
			break;
		rest.start = found.end;
	}
	if (!settle_nots(verifier, start))
		return false;
	verifier->rest = rest;
	restart_nots(verifier);
	return true;
}

static bool verify_check(Verifier *verifier, const Check *check)
{
	if (check->kind == DIRECTIVE_DAG)
		return match_dag(verifier, check);
	if (!close_group(verifier))
		return false;
	if (check->kind != DIRECTIVE_NOT)
		return match_in_order(verifier, check);
	vector_push(verifier->arena, &verifier->waiting_nots, check);
	return true;
}

/* A section's checks end with the label that ends it, or with the file. */
static bool verify_section(Verifier *verifier, const Check *first, const Check *end, Range range)
{
	verifier->rest = range;
	verifier->group.count = 0;
	restart_nots(verifier);
	for (const Check *check = first; check < end; check++)
		if (!verify_check(verifier, check))
			return false;
	if (first < end && end[-1].kind == DIRECTIVE_LABEL)
		return true;
	return close_group(verifier) && settle_nots(verifier, range.end);
}

static bool verify_sections(Verifier *verifier)
{
	const CheckList *checks = &verifier->file->checks;
	const Check *first = checks->items;
	Range rest = { 0, verifier->report->input.size }, label;
	bool passed = true;

	for_each (check, checks) {
		if (check->kind != DIRECTIVE_LABEL)
			continue;
		if (!require(verifier, check, rest, 0, &label))
			return false;
		passed &= verify_section(verifier, first, check + 1,
					 (Range){ rest.start, label.end });
		if (verifier->options->scope_variables)
			forget_local_variables(verifier->searcher);
		first = check + 1;
		rest.start = label.end;
	}
	return verify_section(verifier, first, first ? checks->items + checks->count : nullptr,
			      rest) &&
	       passed;
}

bool verify(const CheckFile *file, Report *report)
{
	const Parser *parser = &file->parser;
	Verifier verifier = { .arena = parser->arena,
			      .options = parser->options,
			      .file = file,
			      .report = report,
			      .searcher =
				      searcher_new(parser->arena, parser->regexes, report->input,
						   parser->options->ignore_case) };

	for_each (variable, &parser->variables)
		note_assignment(verifier.searcher, *variable);

	const bool passed = verify_sections(&verifier);

	searcher_release(verifier.searcher);
	return passed;
}
