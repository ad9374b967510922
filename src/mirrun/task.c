#include "mir/text/print.h"
#include "mir/verify/verify.h"
#include "src/mirrun/explain.h"
#include "src/mirrun/job.h"

static bool watches_rules(const Options *options)
{
	return options->explain || options->disabled_rules ||
	       options->rewrite_limit != NO_REWRITE_LIMIT;
}

static bool run_passes(const Job *job, Task *task, Function *fn, RuleLog *log, Validator *validator)
{
	const Options *options = job->options;
	const PassContext context = { &task->diagnostics, options->settings,
				      watches_rules(options) ? log : NULL };

	for_each (id, &options->passes) {
		const uint32_t first_event = log->events.count;
		const VerifyOptions verify = { .after_pass = pass_name(*id),
					       .lenient = options->lenient };
		const bool ran = pass_run(*id, fn, context);

		if (options->explain)
			explain_events(options, fn, log, first_event, &task->diagnostics);
		if (!ran ||
		    (options->verify_each && !verify_function(fn, verify, &task->diagnostics)))
			return false;
		validate_pass(validator, fn);
	}
	return true;
}

void task_run(const Job *job, Task *task)
{
	const Options *options = job->options;
	Function *fn = mir_file_parse_function(job->file, task->index, &task->diagnostics);
	RuleLog log = { .disabled = options->disabled_rules,
			.limit = task->rewrite_limit,
			.keeps_events = options->explain };
	const VerifyOptions on_load = { .lenient = options->lenient,
					.refuse_placeholders = options->load.refuse_outdated };
	Validator validator = { .validation = job->validation,
				.index = task->index,
				.rewrite_limit = task->rewrite_limit,
				.diagnostics = &task->diagnostics };

	task->failed = !fn || !verify_function(fn, on_load, &task->diagnostics) ||
		       !run_passes(job, task, fn, &log, &validator);
	validate_finish(&validator, task->failed ? NULL : fn);
	task->rewrites = log.applied;
	if (log.applied && log.applied >= log.limit)
		explain_last_rewrite(options, &log, &task->diagnostics);
	if (!task->failed && !options->discards_output)
		print_function(&task->output, fn, options->simplify);
	arena_release(&log.arena);
	if (fn)
		function_destroy(fn);
}
