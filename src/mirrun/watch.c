#include "src/mirrun/watch.h"

#include "src/mirrun/dumps.h"
#include "src/mirrun/explain.h"
#include "src/mirrun/graph.h"
#include "src/mirrun/report/report.h"

bool watch_needs_events(const WatchOptions *options)
{
	return options->explain || options->paths[SIDE_REMARKS] || options->paths[SIDE_REPORT];
}

static bool compares_bodies(const WatchOptions *options)
{
	return options->changes != CHANGES_HIDDEN || options->paths[SIDE_REPORT];
}

Watch watch_begin(const WatchOptions *options, Task *task, const Function *fn)
{
	Watch watch = { .options = options, .task = task, .fn = fn };

	if (compares_bodies(options))
		watch.body = snapshot_take(&watch.arena, fn);
	if (options->paths[SIDE_REPORT])
		report_begin_function(&task->side_outputs[SIDE_REPORT], task->diagnostics.source,
				      fn, &watch.body);
	return watch;
}

void watch_before_pass(Watch *watch, PassId id)
{
	if (watch->options->print_before[id])
		dump_body(&watch->task->diagnostics, "Before", pass_name(id), watch->fn);
}

/* Returns whether the pass changed the body. */
static bool compare_bodies(Watch *watch, PassId id, const RuleEvents *events)
{
	Task *task = watch->task;
	Arena arena = {};
	const Snapshot body = snapshot_take(&arena, watch->fn);
	const Rows rows = snapshots_align(&watch->arena, &watch->body, &body);
	const bool changed = !str_equal(body.text, watch->body.text);

	if (changed && watch->options->changes == CHANGES_AS_DIFFS)
		dump_difference(&task->diagnostics, pass_name(id), watch->fn, &rows);
	if (watch->options->paths[SIDE_REPORT])
		report_step(&task->side_outputs[SIDE_REPORT], task->diagnostics.source, watch->fn,
			    (ReportStep){ pass_name(id), &watch->body, &body, &rows, events });
	arena_release(&watch->arena);
	watch->arena = arena;
	watch->body = body;
	return changed;
}

void watch_after_pass(Watch *watch, PassId id, RuleLog *log, bool ran)
{
	const WatchOptions *options = watch->options;
	Task *task = watch->task;

	explain_events(options, watch->fn, log, &task->diagnostics,
		       &task->side_outputs[SIDE_REMARKS]);

	const bool changed =
		ran && compares_bodies(options) && compare_bodies(watch, id, &log->events);

	if (ran && (options->print_after[id] || (changed && options->changes == CHANGES_AS_BODIES)))
		dump_body(&task->diagnostics, "After", pass_name(id), watch->fn);
	log->events.count = 0;
}

void watch_end(Watch *watch, bool is_sound)
{
	Buffer *outputs = watch->task->side_outputs;

	if (watch->options->paths[SIDE_REPORT])
		report_end_function(&outputs[SIDE_REPORT], watch->fn);
	if (watch->options->paths[SIDE_GRAPH] && is_sound) {
		const Snapshot body = snapshot_take(&watch->arena, watch->fn);

		graph_put_function(&outputs[SIDE_GRAPH], watch->fn, watch->task->index, &body);
	}
	arena_release(&watch->arena);
}
