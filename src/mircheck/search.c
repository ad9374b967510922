/*
 * A pattern's variables change from one use to the next, so compiling it whole would mean a compile
 * for every line.  Instead its pieces become steps, each either fixed text or one of the few
 * distinct regular expressions, and the search tries every way of dividing the input among them.
 * Of the ways that reach furthest it keeps the one whose earlier steps are longest, which is
 * POSIX's rule for what each variable captures.
 */
#include "src/mircheck/search.h"

#include <ctype.h>
#include <stdlib.h>

/* Bounds the ways tried for one search when repetitions rule out remembering them. */
enum { ATTEMPT_LIMIT = 1 << 24 };

typedef struct {
	const Piece *piece; /* a regular expression or a repetition; nullptr for fixed text */
	Range text;	    /* in `fixed_text` */
	uint32_t column;    /* of a regular expression, in `reached` */
	Range trial, best;
} Step;

struct Searcher {
	Arena *arena;
	RegexSet *regexes;
	Str input;
	Str subject; /* the input, in lower case if case is ignored */
	bool ignore_case;
	VECTOR(Variable *) assigned;

	VECTOR(Step) steps;
	VECTOR(uint32_t) step_of_piece;
	Buffer fixed_text;
	uint32_t regex_count;
	bool spans_lines, has_repetition;

	Range window;	/* the part of the input being tried */
	Buffer reached; /* a bit for each offset and regular expression that has ended there */
	VECTOR(uint32_t) ends;
	const Step *listening;
	unsigned attempts;
	Match match;
	Range longest;
};

static void fold_case(char *text, size_t size)
{
	for (size_t i = 0; i < size; i++)
		text[i] = (char)tolower((unsigned char)text[i]);
}

Searcher *searcher_new(Arena *arena, RegexSet *regexes, Str input, bool ignore_case)
{
	Searcher *searcher = ARENA_NEW(arena, Searcher);

	*searcher = (Searcher){ .arena = arena,
				.regexes = regexes,
				.input = input,
				.subject = input,
				.ignore_case = ignore_case };
	if (ignore_case) {
		char *folded = memcpy(arena_allocate(arena, input.size), input.data, input.size);

		fold_case(folded, input.size);
		searcher->subject.data = folded;
	}
	return searcher;
}

void searcher_release(Searcher *searcher)
{
	buffer_release(&searcher->fixed_text);
	buffer_release(&searcher->reached);
}

void note_assignment(Searcher *searcher, Variable *variable)
{
	if (!variable->in_scope_list && variable->name.data[0] != '$')
		vector_push(searcher->arena, &searcher->assigned, variable);
	variable->in_scope_list = true;
}

void forget_local_variables(Searcher *searcher)
{
	while (searcher->assigned.count) {
		Variable *variable = vector_pop(&searcher->assigned);

		variable->has_text = variable->has_number = variable->in_scope_list = false;
	}
}

static Str slice(Str text, Range range)
{
	return (Str){ text.data + range.start, range.end - range.start };
}

const char *piece_value(Arena *arena, const Piece *piece, Str *text)
{
	Number value;

	*text = piece->kind == PIECE_TEXT ? piece->text : STR("");
	if (piece->kind == PIECE_VARIABLE && !piece->variable->has_text)
		return arena_format(arena, "the variable '%.*s' has no value", STR_ARG(piece->text))
			.data;
	if (piece->kind == PIECE_VARIABLE)
		*text = piece->variable->text;
	if (piece->kind != PIECE_EXPRESSION)
		return nullptr;

	const char *fault = expression_evaluate(arena, &piece->block->expression, &value);

	if (!fault && !number_to_text(arena, value, piece->block->format, text))
		return arena_format(arena, "the value %s needs the format %%d", text->data).data;
	return fault;
}

static const char *add_fixed_text(Searcher *searcher, const Piece *piece)
{
	Buffer *out = &searcher->fixed_text;
	Str text;
	const char *fault = piece_value(searcher->arena, piece, &text);

	if (!searcher->steps.count || vector_last(&searcher->steps).piece)
		vector_push(searcher->arena, &searcher->steps, (Step){ .text.start = out->size });
	put_str(out, text);
	vector_last(&searcher->steps).text.end = out->size;
	searcher->spans_lines |=
		piece->kind == PIECE_VARIABLE && memchr(text.data, '\n', text.size);
	return fault;
}

static const char *make_steps(Searcher *searcher, const Pattern *pattern)
{
	searcher->steps.count = searcher->step_of_piece.count = searcher->regex_count = 0;
	searcher->fixed_text.size = 0;
	searcher->spans_lines = searcher->has_repetition = false;
	for_each (piece, pattern) {
		const char *fault = nullptr;

		if (piece->kind == PIECE_REGEX || piece->kind == PIECE_REPETITION)
			vector_push(searcher->arena, &searcher->steps,
				    (Step){ .piece = piece, .column = searcher->regex_count++ });
		else
			fault = add_fixed_text(searcher, piece);
		if (fault)
			return fault;
		vector_push(searcher->arena, &searcher->step_of_piece, searcher->steps.count - 1);
		searcher->has_repetition |= piece->kind == PIECE_REPETITION;
		searcher->spans_lines |=
			piece->kind == PIECE_REGEX && piece->regex->traits.matches_newline;
	}
	if (searcher->ignore_case)
		fold_case(searcher->fixed_text.data, searcher->fixed_text.size);
	return nullptr;
}

/* What a step other than a regular expression has to match. */
static Str step_text(const Searcher *searcher, const Step *step)
{
	if (!step->piece)
		return slice(buffer_text(&searcher->fixed_text), step->text);
	return slice(
		searcher->subject,
		searcher->steps.items[searcher->step_of_piece.items[step->piece->repeated]].trial);
}

/* `^` matches at the start of the range, so a regular expression must not see what precedes it. */
static Str regex_subject(const Searcher *searcher)
{
	return slice(searcher->subject, searcher->window);
}

/* Marks that `step` can end at `end`, and says whether that was known. */
static bool already_reached(Searcher *searcher, const Step *step, size_t end)
{
	Buffer *bits = &searcher->reached;
	const size_t bit = (end - searcher->window.start) * searcher->regex_count + step->column;

	if (bit / 8 >= bits->size)
		put_repeated(bits, 0, bit / 8 - bits->size + 32);

	const bool known = bits->data[bit / 8] >> bit % 8 & 1;

	bits->data[bit / 8] = (char)(bits->data[bit / 8] | 1 << bit % 8);
	return known;
}

/*
 * What follows an end does not depend on how it was reached, so each is tried once.  When a run
 * such as `.*` arrives at a known end, all its later ones are known too.
 */
static bool hear_end(void *context, size_t offset)
{
	Searcher *searcher = context;
	const Step *step = searcher->listening;
	const size_t end = searcher->window.start + offset;

	if (!searcher->has_repetition && already_reached(searcher, step, end))
		return !step->piece->regex->traits.is_run;
	vector_push(searcher->arena, &searcher->ends, (uint32_t)end);
	return true;
}

static void give_up_searching(Searcher *searcher)
{
	searcher->match.fault = "the pattern can match in too many ways to try them all";
}

static void try_from(Searcher *searcher, Step *step, size_t at);

static void try_regex(Searcher *searcher, Step *step, size_t at)
{
	const Regex *regex = step->piece->regex;
	const uint32_t first = searcher->ends.count;

	searcher->listening = step;
	if (!regex_list_ends(searcher->regexes, regex, regex_subject(searcher),
			     at - searcher->window.start, hear_end, searcher))
		give_up_searching(searcher);
	if (regex->traits.has_back_reference && searcher->ends.count > first)
		qsort(searcher->ends.items + first, searcher->ends.count - first, sizeof(uint32_t),
		      compare_uint32);
	while (searcher->ends.count > first) {
		step->trial = (Range){ at, vector_pop(&searcher->ends) };
		if (searcher->has_repetition && ++searcher->attempts > ATTEMPT_LIMIT)
			give_up_searching(searcher);
		if (!searcher->match.fault)
			try_from(searcher, step + 1, step->trial.end);
	}
}

static void keep_if_longest(Searcher *searcher, size_t end)
{
	if (searcher->match.found && end <= searcher->longest.end)
		return;
	for_each (step, &searcher->steps)
		step->best = step->trial;
	searcher->match.found = true;
	searcher->longest = (Range){ searcher->steps.items[0].best.start, end };
}

static void try_from(Searcher *searcher, Step *step, size_t at)
{
	if (step == searcher->steps.items + searcher->steps.count) {
		keep_if_longest(searcher, at);
	} else if (step->piece && step->piece->kind == PIECE_REGEX) {
		try_regex(searcher, step, at);
	} else {
		const Str text = step_text(searcher, step);

		step->trial = (Range){ at, at + text.size };
		if (str_starts_with(slice(searcher->subject, (Range){ at, searcher->window.end }),
				    text))
			try_from(searcher, step + 1, step->trial.end);
	}
}

static bool find_text(const Searcher *searcher, Str text, size_t *at, size_t end)
{
	const Str subject = slice(searcher->subject, (Range){ *at, end });
	const char *found =
		text.size ? memchr(subject.data, text.data[0], subject.size) : subject.data;

	/* The first candidate is mostly the match, and a full search takes long to set up. */
	if (found && !str_starts_with(str_between(found, str_end(subject)), text))
		found = str_find(str_between(found, str_end(subject)), text);
	if (found)
		*at = (size_t)(found - searcher->subject.data);
	return found;
}

/* Moves `at` to the next place where the first step matches. */
static bool find_start(Searcher *searcher, size_t *at)
{
	const Step *first = searcher->steps.items;
	size_t offset = *at - searcher->window.start;

	if (!first->piece)
		return find_text(searcher, step_text(searcher, first), at, searcher->window.end);

	const RegexResult result = regex_find_start(searcher->regexes, first->piece->regex,
						    regex_subject(searcher), &offset);

	if (result == REGEX_TOO_COSTLY)
		give_up_searching(searcher);
	*at = searcher->window.start + offset;
	return result == REGEX_FOUND;
}

static bool is_settled(const Searcher *searcher)
{
	return searcher->match.found || searcher->match.fault;
}

static void search_window(Searcher *searcher, Range window)
{
	searcher->window = window;
	searcher->reached.size = 0;
	for (size_t at = window.start;
	     at <= window.end && !is_settled(searcher) && find_start(searcher, &at); at++)
		try_from(searcher, searcher->steps.items, at);
}

static Str longest_fixed_text(const Searcher *searcher)
{
	Str longest = STR("");

	for_each (step, &searcher->steps)
		if (!step->piece && step_text(searcher, step).size > longest.size)
			longest = step_text(searcher, step);
	return longest;
}

/* Regular expressions run only on the lines that hold the pattern's longest fixed text. */
static void search_lines(Searcher *searcher, Range range)
{
	const Str clue = longest_fixed_text(searcher);
	const char *text = searcher->subject.data;

	for (size_t at = range.start; at <= range.end && !is_settled(searcher) &&
				      find_text(searcher, clue, &at, range.end);) {
		Range window = range;

		if (clue.size && searcher->regex_count && !searcher->spans_lines) {
			const char *before = memrchr(text + range.start, '\n', at - range.start);
			const char *after = memchr(text + at, '\n', range.end - at);

			window = (Range){ before ? (size_t)(before - text) + 1 : range.start,
					  after ? (size_t)(after - text) : range.end };
		} else if (!searcher->regex_count) {
			window = (Range){ at, at + clue.size };
		}
		search_window(searcher, window);
		at = range.start = window.end + 1;
	}
}

static void assign(Searcher *searcher, const Piece *piece, const Step *step)
{
	Variable *variable = piece->variable;
	const Str text = slice(searcher->input, step->best);

	if (piece->kind == PIECE_EXPRESSION) {
		Number value;

		variable->has_number =
			!expression_evaluate(searcher->arena, &piece->block->expression, &value);
		if (variable->has_number)
			variable->number = value;
	} else if (variable->is_text) {
		variable->text = text;
		variable->has_text = true;
	} else {
		variable->has_number = number_from_text(text, variable->format, &variable->number);
		if (!variable->has_number)
			searcher->match.fault = "the number in the input does not fit in 128 bits";
	}
	note_assignment(searcher, variable);
}

static Match search_in_steps(Searcher *searcher, const Pattern *pattern, Range range, Range *found)
{
	searcher->attempts = 0;
	searcher->match = (Match){ .fault = make_steps(searcher, pattern) };
	search_lines(searcher, range);
	for (uint32_t i = 0; searcher->match.found && i < pattern->count; i++)
		if (pattern->items[i].variable && pattern->items[i].kind != PIECE_VARIABLE)
			assign(searcher, &pattern->items[i],
			       &searcher->steps.items[searcher->step_of_piece.items[i]]);
	*found = searcher->longest;
	return searcher->match;
}

Match search(Searcher *searcher, const Check *check, Range range, Range *found)
{
	if (check->pattern.count)
		return search_in_steps(searcher, &check->pattern, range, found);

	const bool is_there = find_text(searcher, check->written, &range.start, range.end);

	*found = (Range){ range.start, range.start + check->written.size };
	return (Match){ is_there, nullptr };
}
