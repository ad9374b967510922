#include "src/mirrun/validate.h"

#include <errno.h>
#include <inttypes.h>
#include <stdio.h>

#include "mir/support/map.h"
#include "mir/text/print.h"
#include "mir/verify/verify.h"
#include "src/mirrun/replay.h"

/* Of one function: the worst of its comparisons. */
typedef struct {
	bool was_selected;
	Agreement agreement;
	Buffer reason;
} Finding;

struct Validation {
	Arena arena;
	const Options *options;
	MirFile *input; /* opened anew, so that parsing again repeats no message */
	Finding *findings;

	/* For -validate-against: */
	Source other_source;
	MirFile *other_file;
	VECTOR(Function *) others;
	Map other_numbers;
};

/* ---- The run as a whole ---- */

static bool load_others(Validation *validation, Diagnostics *diagnostics)
{
	const VerifyOptions verify = { .lenient = validation->options->lenient };
	MirFile *file = validation->other_file =
		mir_file_open(&validation->options->load, diagnostics);

	for (size_t i = 0; file && i < mir_file_function_count(file); i++) {
		Function *fn = mir_file_parse_function(file, i, diagnostics);

		if (!fn)
			continue;
		*map_slot(&validation->arena, &validation->other_numbers, fn->name) =
			validation->others.count;
		vector_push(&validation->arena, &validation->others, fn);
		verify_function(fn, verify, diagnostics);
	}
	return file && mir_file_finish(file, diagnostics) && !diagnostics->error_count;
}

static bool open_other(Validation *validation, bool colour)
{
	const char *path = validation->options->validate_against;
	Diagnostics diagnostics = { .source = &validation->other_source, .colour = colour };

	if (!source_read(&validation->other_source, path))
		give_up("cannot read %s: %s", path, strerror(errno));

	const bool loaded = load_others(validation, &diagnostics);

	diagnostics_flush(&diagnostics);
	return loaded;
}

Validation *validation_open(const Options *options, const Source *source, bool colour)
{
	Arena arena = {};
	Validation *validation = ARENA_NEW(&arena, Validation);
	Diagnostics unheard = { .source = source };

	*validation = (Validation){ .arena = arena,
				    .options = options,
				    .input = mir_file_open(&options->load, &unheard) };
	buffer_release(&unheard.text);
	validation->findings = ARENA_ARRAY(&validation->arena, Finding,
					   mir_file_function_count(validation->input));
	if (!options->validate_against || open_other(validation, colour))
		return validation;
	validation_close(validation, false);
	return nullptr;
}

static void print_summary(const Validation *validation, const size_t *counts)
{
	for (size_t i = 0; i < mir_file_function_count(validation->input); i++)
		if (validation->findings[i].agreement == AGREEMENT_NO_VERDICT)
			fprintf(stderr, "mirrun: %.*s\n",
				STR_ARG(buffer_text(&validation->findings[i].reason)));
	fprintf(stderr,
		"mirrun: functions: %zu agreed (%zu unchanged), %zu differed, %zu got no verdict; "
		"inputs were sampled, so this is no proof\n",
		counts[AGREEMENT_AGREED] + counts[AGREEMENT_UNCHANGED], counts[AGREEMENT_UNCHANGED],
		counts[AGREEMENT_DIFFERED], counts[AGREEMENT_NO_VERDICT]);
}

bool validation_close(Validation *validation, bool summarize)
{
	const size_t count = mir_file_function_count(validation->input);
	size_t counts[AGREEMENT_COUNT] = {};
	Arena arena = validation->arena;

	for (size_t i = 0; i < count; i++)
		counts[validation->findings[i].agreement] += validation->findings[i].was_selected;
	if (summarize)
		print_summary(validation, counts);
	for (size_t i = 0; i < count; i++)
		buffer_release(&validation->findings[i].reason);
	for_each (fn, &validation->others)
		function_destroy(*fn);
	if (validation->other_file)
		mir_file_close(validation->other_file);
	if (validation->options->validate_against)
		source_release(&validation->other_source);
	mir_file_close(validation->input);
	arena_release(&arena);
	return counts[AGREEMENT_DIFFERED];
}

/* ---- Going back ---- */

static Replay replay_of(const Validator *validator)
{
	return (Replay){ validator->validation->options, validator->diagnostics->source,
			 validator->validation->input, validator->index };
}

/* Whether the function has gone wrong by the time that `log` stops the latest pass. */
static bool differs_at_limit(const Validator *validator, RuleLog *log)
{
	Function *fn = replay_parse(replay_of(validator));
	Arena arena = {};

	replay_passes(replay_of(validator), fn, 0, validator->pass_count + 1, log);

	const Comparison comparison = compare_functions(
		&arena, validator->before, fn, validator->validation->options->validate_seed);

	arena_release(&arena);
	function_destroy(fn);
	return comparison.agreement == AGREEMENT_DIFFERED;
}

static void report_rewrite_at_fault(const Validator *validator, Arena *arena)
{
	RuleLog wrong = { .limit = validator->rewrite_limit };
	uint64_t right = validator->rewrites;

	differs_at_limit(validator, &wrong);
	while (right + 1 < wrong.applied) {
		RuleLog middle = { .limit = right + (wrong.applied - right) / 2 };

		if (differs_at_limit(validator, &middle))
			wrong = middle;
		else
			right = middle.limit;
	}
	if (right < wrong.applied)
		diagnose(validator->diagnostics, SEVERITY_NOTE, wrong.last_applied.loc,
			 "the rewrite at fault is %s, here; -function=%.*s -rewrite-limit=%" PRIu64
			 " stops after it",
			 rule_name(arena, wrong.last_applied.rule).data,
			 STR_ARG(validator->before->name), wrong.applied);
}

/* ---- Reporting ---- */

/* `where` is an instruction of the second function. */
[[gnu::format(printf, 4, 5)]]
static void report_after(const Validator *validator, Severity severity, const Instr *where,
			 const char *format, ...)
{
	Diagnostics *diagnostics = validator->diagnostics;
	const Source *input = diagnostics->source;
	va_list arguments;

	if (validator->validation->other_file)
		diagnostics->source = &validator->validation->other_source;
	va_start(arguments);
	diagnose_list(diagnostics, severity, where->loc, format, arguments);
	va_end(arguments);
	diagnostics->source = input;
}

static void report_counterpart(const Validator *validator, const Instr *after)
{
	Buffer text = {};

	if (validator->validation->other_file) {
		report_after(validator, SEVERITY_NOTE, after, "it has become this");
		return;
	}
	print_instr(&text, after);
	report_after(validator, SEVERITY_NOTE, after, "the output has '%.*s' for this",
		     STR_ARG(buffer_text(&text)));
	buffer_release(&text);
}

static void report_difference(const Validator *validator, Arena *arena, const Function *before,
			      const Comparison *comparison, const char *agent)
{
	Diagnostics *diagnostics = validator->diagnostics;
	const Contrast *effect = &comparison->effect;
	const Contrast *parting = comparison->parting.before ? &comparison->parting : effect;
	const Str headline = arena_format(arena, "%s changes what '%.*s' does: %.*s", agent,
					  STR_ARG(before->name), STR_ARG(effect->text));

	if (effect->before)
		diagnose(diagnostics, SEVERITY_ERROR, effect->before->loc, "%s", headline.data);
	else
		report_after(validator, SEVERITY_ERROR, effect->after, "%s", headline.data);
	diagnose(diagnostics, SEVERITY_NOTE, before->loc, "the inputs: %.*s",
		 STR_ARG(comparison->inputs));
	if (!parting->before)
		return;
	diagnose(diagnostics, SEVERITY_NOTE, parting->before->loc, "the two first part here: %.*s",
		 STR_ARG(parting->text));
	if (parting->after)
		report_counterpart(validator, parting->after);
}

/* ---- One function ---- */

static Finding *finding_of(const Validator *validator)
{
	return &validator->validation->findings[validator->index];
}

static void record(const Validator *validator, const Function *fn, const Comparison *comparison)
{
	Finding *finding = finding_of(validator);

	if (comparison->agreement <= finding->agreement)
		return;
	finding->was_selected = true;
	finding->agreement = comparison->agreement;
	if (finding->agreement == AGREEMENT_NO_VERDICT)
		put_format(&finding->reason, "no verdict on '%.*s': %.*s", STR_ARG(fn->name),
			   STR_ARG(comparison->reason));
}

/* `agent` is the pass or the file that made `after`. */
static void judge(const Validator *validator, const Function *before, const Function *after,
		  const char *agent)
{
	Arena arena = {};
	const Comparison comparison = compare_functions(
		&arena, before, after, validator->validation->options->validate_seed);

	record(validator, before, &comparison);
	if (comparison.agreement == AGREEMENT_DIFFERED) {
		report_difference(validator, &arena, before, &comparison, agent);
		if (validator->before)
			report_rewrite_at_fault(validator, &arena);
	}
	arena_release(&arena);
}

void validate_pass(Validator *validator, const Function *fn)
{
	if (!validator->validation || finding_of(validator)->agreement == AGREEMENT_DIFFERED)
		return;
	if (validator->before) {
		RuleLog log = { .limit = validator->rewrite_limit, .applied = validator->rewrites };

		replay_passes(replay_of(validator), validator->before, validator->pass_count,
			      validator->pass_count + 1, &log);
		validator->pass_count++;
		validator->rewrites = log.applied;
	} else {
		validator->before = replay_parse(replay_of(validator));
	}
	judge(validator, validator->before, fn,
	      pass_name(validator->validation->options->passes.items[validator->pass_count]));
}

void validate_finish(Validator *validator, const Function *fn)
{
	const Validation *validation = validator->validation;

	if (validator->before)
		function_destroy(validator->before);
	if (!fn || !validation)
		return;
	finding_of(validator)->was_selected = true;
	if (!validation->other_file)
		return;

	const uint32_t *number = map_find(&validation->other_numbers, fn->name);

	if (number)
		judge(validator, fn, validation->others.items[*number],
		      validation->other_source.name);
	else
		record(validator, fn,
		       &(Comparison){ .agreement = AGREEMENT_NO_VERDICT,
				      .reason =
					      STR("the other file has no function of that name") });
}
