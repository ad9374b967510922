#include "mir/text/print.h"
#include "mir/verify/verify.h"
#include "src/mirrun/explain.h"
#include "src/mirrun/watch.h"

/* One function on its way through the passes. */
typedef struct {
	const Job *job;
	Task *task;
	Function *fn;
	RuleLog log;
	Validator validator;
	Watch watch;
} Journey;

/* A function comes out about as long as it went in, but for the keys that it left out. */
enum { KEYS_SIZE = 3 << 10 };

static bool watches_rules(const Options *options)
{
	return watch_needs_events(&options->watch) || options->watch.counts_rules ||
	       options->disabled_rules || options->rewrite_limit != NO_REWRITE_LIMIT;
}

static bool is_valid(const Journey *journey, VerifyOptions options)
{
	Statistics *statistics = journey->job->statistics;
	const uint64_t start = statistics_clock(statistics);

	options.lenient = journey->job->options->lenient;

	const bool valid = verify_function(journey->fn, options, &journey->task->diagnostics);

	statistics_charge(statistics, PHASE_VERIFY, start);
	return valid;
}

static bool run_pass(Journey *journey, PassId id)
{
	const Options *options = journey->job->options;
	Statistics *statistics = journey->job->statistics;
	const PassContext context = { &journey->task->diagnostics, options->settings,
				      watches_rules(options) ? &journey->log : nullptr };

	journey->log.counts = statistics->counts[id];
	watch_before_pass(&journey->watch, id);

	const uint64_t start = statistics_clock(statistics);
	const bool ran = pass_run(id, journey->fn, context);

	statistics_charge(statistics, id, start);
	watch_after_pass(&journey->watch, id, &journey->log, ran);
	return ran && (!options->verify_each ||
		       is_valid(journey, (VerifyOptions){ .after_pass = pass_name(id) }));
}

static bool run_passes(Journey *journey)
{
	const Job *job = journey->job;

	for_each (id, &job->options->passes) {
		if (!run_pass(journey, *id))
			return false;

		const uint64_t start = statistics_clock(job->statistics);

		validate_pass(&journey->validator, journey->fn);
		if (job->validation)
			statistics_charge(job->statistics, PHASE_VALIDATE, start);
	}
	return true;
}

static bool transform(const Job *job, Task *task, Function *fn)
{
	const Options *options = job->options;
	Journey journey = { .job = job,
			    .task = task,
			    .fn = fn,
			    .log = { .disabled = options->disabled_rules,
				     .limit = task->rewrite_limit,
				     .keeps_events = watch_needs_events(&options->watch) },
			    .validator = { .validation = job->validation,
					   .index = task->index,
					   .rewrite_limit = task->rewrite_limit,
					   .diagnostics = &task->diagnostics } };

	if (!is_valid(&journey,
		      (VerifyOptions){ .refuse_placeholders = options->load.refuse_outdated,
				       .forgives_dumps = !options->load.refuse_outdated })) {
		mir_file_suggest_upgrade(job->file, task->index, &task->diagnostics);
		return false;
	}
	journey.watch = watch_begin(&options->watch, task, fn);

	const bool ran = run_passes(&journey);

	watch_end(&journey.watch, ran);
	validate_finish(&journey.validator, ran ? fn : nullptr);
	task->rewrites = journey.log.applied;
	if (task->rewrites && task->rewrites >= task->rewrite_limit)
		explain_last_rewrite(options, &journey.log, &task->diagnostics);
	arena_release(&journey.log.arena);
	return ran;
}

static bool is_selected(const Options *options, const Function *fn)
{
	return !options->functions.count || list_has(&options->functions, fn->name);
}

void task_run(const Job *job, Task *task)
{
	const Options *options = job->options;
	uint64_t start = statistics_clock(job->statistics);
	Function *fn = mir_file_parse_function(job->file, task->index, &task->diagnostics);

	statistics_charge(job->statistics, PHASE_LOAD, start);

	if (!fn)
		mir_file_suggest_upgrade(job->file, task->index, &task->diagnostics);

	const bool is_wanted = fn && is_selected(options, fn);

	task->failed = is_wanted ? !transform(job, task, fn) : !fn;
	if (is_wanted && !task->failed && !options->discards_output && !options->load.consents) {
		start = statistics_clock(job->statistics);
		buffer_reserve(&task->output,
			       mir_file_function_text(job->file, task->index).size + KEYS_SIZE);
		print_function(&task->output, fn, options->simplify);
		statistics_charge(job->statistics, PHASE_PRINT, start);
	}
	if (fn)
		function_destroy(fn);
}
