#include "src/mirreduce/reduce.h"

#include <errno.h>
#include <stdio.h>
#include <sys/stat.h>
#include <unistd.h>

#include "mir/support/file.h"
#include "mir/support/map.h"
#include "src/mirreduce/oracle.h"
#include "src/mirreduce/stages.h"

typedef struct {
	const char *name;
	TextStage *edit_text;
	CodeStage *edit_code;
	bool is_cosmetic; /* the next code stage prints its pieces again */
} Stage;

/* What removes most comes first, so that each later run of the programs has less to read. */
static const Stage stages[] = {
	{ "functions", .edit_text = drop_functions },
	{ "references to IR", .edit_code = drop_ir_references },
	{ "IR module", .edit_text = drop_module },
	{ "IR bodies", .edit_text = drop_ir_bodies },
	{ "IR definitions", .edit_text = drop_ir_entities },
	{ "instructions", .edit_code = drop_instructions },
	{ "branches", .edit_code = take_last_edges },
	{ "branches", .edit_code = take_first_edges },
	{ "jumps", .edit_code = merge_blocks },
	{ "blocks", .edit_code = drop_blocks },
	{ "exits", .edit_code = end_blocks },
	{ "computed values", .edit_code = turn_into_inputs },
	{ "intermediate steps", .edit_code = bypass_instructions },
	{ "users", .edit_code = turn_into_readers },
	{ "operands", .edit_code = drop_operands },
	{ "undefined values", .edit_code = turn_into_undef },
	{ "memory operands", .edit_code = drop_memory_operands },
	{ "flags", .edit_code = drop_flags },
	{ "live-ins", .edit_code = drop_live_ins },
	{ "register numbers", .edit_code = renumber_registers },
	{ "IR attributes", .edit_text = drop_ir_attributes },
	{ "keys", .edit_text = drop_keys, .is_cosmetic = true },
	{ "nested keys", .edit_text = drop_nested_keys, .is_cosmetic = true },
};

typedef struct {
	size_t functions, instructions, lines;
} Size;

typedef struct {
	const Options *options;
	Oracle oracle;
	Arena arena;
	Map judged; /* the fingerprints of the candidates so far */
	unsigned trials;
	bool failed;

	Arena best_arena;
	Draft best;
	Buffer best_text;
	Size size;
} Reducer;

/* ---- Progress ---- */

static Size size_of(const Specimen *specimen)
{
	Size size = { .functions = specimen->functions.count };

	for_each (fn, &specimen->functions)
		size.instructions += (*fn)->instr_count;
	for (Str rest = specimen->source.text; rest.size; str_split(&rest, '\n'))
		size.lines++;
	return size;
}

static const char *plural(size_t count)
{
	return count == 1 ? "" : "s";
}

/* On a terminal a passing line is overwritten by the next; elsewhere it is left out. */
static void show(const Reducer *reducer, const char *label, bool is_passing)
{
	const Size size = reducer->size;
	const bool on_terminal = isatty(STDERR_FILENO);

	if (reducer->options->quiet || (is_passing && !on_terminal))
		return;
	fprintf(stderr, "%s%-19s %zu function%s, %zu instruction%s, %zu lines; %u trial%s%c",
		on_terminal ? "\033[K" : "", label, size.functions, plural(size.functions),
		size.instructions, plural(size.instructions), size.lines, reducer->trials,
		plural(reducer->trials), is_passing ? '\r' : '\n');
}

[[gnu::format(printf, 2, 3)]]
static void report_failure(Reducer *reducer, const char *format, ...)
{
	va_list arguments;

	va_start(arguments);
	print_error_list(format, arguments);
	va_end(arguments);
	reducer->failed = true;
}

/* ---- Candidates ---- */

static bool writes_to_stdout(const Reducer *reducer)
{
	return strcmp(reducer->options->output, "-") == 0;
}

/* A file is replaced at each step; a pipe or a device must get only the result. */
static bool can_write_often(const Reducer *reducer)
{
	struct stat status;

	return !writes_to_stdout(reducer) &&
	       (stat(reducer->options->output, &status) != 0 || S_ISREG(status.st_mode));
}

static void write_best(Reducer *reducer)
{
	const Str text = buffer_text(&reducer->best_text);

	if (!file_write(reducer->options->output, &text, 1))
		report_failure(reducer, "cannot write %s: %s",
			       writes_to_stdout(reducer) ? "to stdout" : reducer->options->output,
			       strerror(errno));
}

static void adopt(Reducer *reducer, const Draft *draft, const Specimen *specimen)
{
	Arena arena = {};

	reducer->best = draft_copy(&arena, draft);
	arena_release(&reducer->best_arena);
	reducer->best_arena = arena;
	reducer->best_text.size = 0;
	put_str(&reducer->best_text, specimen->source.text);
	reducer->size = size_of(specimen);
	if (can_write_often(reducer))
		write_best(reducer);
}

/* Two texts with one fingerprint would only cost a chance to shrink. */
static bool is_new(Reducer *reducer, Str text)
{
	const Str fingerprint = arena_format(&reducer->arena, "%zu %u", text.size, str_hash(text));

	return !(*map_slot(&reducer->arena, &reducer->judged, fingerprint))++;
}

static bool try_candidate(Reducer *reducer, const Draft *draft)
{
	Buffer text = {};
	bool is_interesting = false;

	print_draft(&text, draft);
	if (draft->functions.count && is_new(reducer, buffer_text(&text))) {
		Specimen specimen;

		if (specimen_load(&specimen, reducer->options, "<candidate>", buffer_text(&text))) {
			reducer->trials++;
			is_interesting = oracle_finds_interesting(&reducer->oracle, &specimen);
		}
		if (is_interesting)
			adopt(reducer, draft, &specimen);
		specimen_release(&specimen);
	}
	buffer_release(&text);
	return is_interesting;
}

static void edit_functions(const Reducer *reducer, Arena *arena, Draft *draft, CodeStage *edit,
			   Choice *choice)
{
	Specimen specimen;

	specimen_load(&specimen, reducer->options, "<best>", buffer_text(&reducer->best_text));
	for (uint32_t i = 0; i < specimen.functions.count; i++) {
		Surgery surgery = { .fn = specimen.functions.items[i] };
		const uint32_t earlier = choice->offered;

		edit(&surgery, choice);
		surgery_finish(&surgery);
		if (chose_since(choice, earlier))
			draft->functions.items[i] = draft_function(arena, surgery.fn);
	}
	specimen_release(&specimen);
}

/* Whether the best file is still interesting without the chosen pieces, and now lacks them. */
static bool try_choice(Reducer *reducer, const Stage *stage, Choice *choice)
{
	Arena arena = {};
	Draft draft = draft_copy(&arena, &reducer->best);

	if (stage->edit_text)
		stage->edit_text(&arena, &draft, choice);
	else
		edit_functions(reducer, &arena, &draft, stage->edit_code, choice);

	const bool succeeded = chose_since(choice, 0) && try_candidate(reducer, &draft);

	arena_release(&arena);
	return succeeded;
}

/* ---- The search ---- */

static bool must_stop(const Reducer *reducer)
{
	return reducer->failed || reducer->oracle.broken || interrupt_is_pending();
}

static uint32_t count_pieces(Reducer *reducer, const Stage *stage)
{
	Choice none = {};

	try_choice(reducer, stage, &none);
	return none.offered;
}

/* From the end, since what comes later mostly depends on what comes earlier. */
static bool try_runs(Reducer *reducer, const Stage *stage, uint32_t count, uint32_t length)
{
	bool shrank = false;

	for (uint32_t end = count; end && !must_stop(reducer); end -= MIN(end, length)) {
		shrank |= try_choice(reducer, stage, &(Choice){ end - MIN(end, length), end, 0 });
		show(reducer, stage->name, true);
	}
	return shrank;
}

/* Halves the runs until they are single pieces, or there would be more than `most_runs`. */
static bool run_stage(Reducer *reducer, const Stage *stage, uint32_t most_runs)
{
	bool shrank = false;

	for (uint32_t length = UINT32_MAX; !must_stop(reducer); length = divide_up(length, 2)) {
		const uint32_t count = count_pieces(reducer, stage);

		length = MIN(length, count);
		if (!count || count / length > most_runs)
			break;
		shrank |= try_runs(reducer, stage, count, length);
		if (length == 1)
			break;
	}
	if (shrank)
		show(reducer, stage->name, false);
	return shrank;
}

static void repeat_stages(Reducer *reducer, uint32_t most_runs)
{
	for (bool shrank = true; shrank;) {
		shrank = false;
		for (size_t i = 0; i < COUNT_OF(stages); i++)
			shrank |=
				run_stage(reducer, &stages[i], most_runs) && !stages[i].is_cosmetic;
	}
}

/* Where one stage would go through a long chain link by link, another may cut it at once. */
static void search(Reducer *reducer)
{
	enum { FEW_RUNS = 8 };

	repeat_stages(reducer, FEW_RUNS);
	repeat_stages(reducer, UINT32_MAX);
}

/* The first trial is on the input as we print it, which may itself be what loses the interest. */
static void report_dull_start(Reducer *reducer, const Source *input)
{
	Oracle *oracle = &reducer->oracle;
	const Str objection = arena_copy(&reducer->arena, buffer_text(&oracle->objection));
	Specimen as_written;

	specimen_load(&as_written, reducer->options, input->name, input->text);
	if (!oracle->timed_out && oracle_finds_interesting(oracle, &as_written))
		report_failure(
			reducer,
			"%s is interesting only as written, and not once it is printed again "
			"without its comments: %.*s",
			input->name, STR_ARG(objection));
	else if (!must_stop(reducer))
		report_failure(reducer, "%s is not interesting to begin with: %.*s", input->name,
			       STR_ARG(objection));
	specimen_release(&as_written);
}

bool reduce(const Options *options, const Draft *start, const Source *input)
{
	Reducer reducer = { .options = options };

	oracle_open(&reducer.oracle, options);

	const bool started = try_candidate(&reducer, start);

	if (started) {
		show(&reducer, "start", false);
		search(&reducer);
		show(&reducer, must_stop(&reducer) ? "stopped" : "done", false);
	} else if (!must_stop(&reducer)) {
		report_dull_start(&reducer, input);
	}

	const bool has_result = started && !reducer.failed;

	if (reducer.oracle.broken)
		report_failure(&reducer, "%.*s", STR_ARG(buffer_text(&reducer.oracle.objection)));
	/* Writing to a pipe that has lost its reader ends us, so the scratch folder goes first. */
	oracle_close(&reducer.oracle);
	if (has_result)
		write_best(&reducer);
	buffer_release(&reducer.best_text);
	arena_release(&reducer.best_arena);
	arena_release(&reducer.arena);
	return !reducer.failed;
}
