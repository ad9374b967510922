#include "src/mirrun/bisect.h"

#include <errno.h>
#include <inttypes.h>
#include <math.h>
#include <stdlib.h>
#include <unistd.h>

#include "mir/support/file.h"
#include "mir/support/process.h"
#include "src/mirrun/dumps.h"
#include "src/mirrun/output.h"
#include "src/mirrun/progress.h"
#include "src/mirrun/replay.h"

enum { SHOWN_SIZE = 4 << 10 };

typedef struct {
	Arena arena;
	Options options; /* the user's, less all that prints */
	Diagnostics *diagnostics;
	char *path; /* of the output that the command is given */
	char *script;
	Progress progress;
	Capture failure; /* what the command said when it last failed */
} Bisection;

/* A run that stops after some rewrite. */
typedef struct {
	uint64_t rewrites;
	size_t function;	    /* that had the last of them */
	uint64_t function_rewrites; /* how many that one had */
	bool has_output, passed;
} Trial;

static bool command_passes(Bisection *bisection)
{
	char *const arguments[] = { "sh", "-c", bisection->script, "sh", bisection->path, nullptr };
	Capture capture = { .limit = SHOWN_SIZE };
	ProcessResult result;

	if (!process_run((Launch){ .program = "/bin/sh", .arguments = arguments }, STR(""),
			 INFINITY, &capture, &result)) {
		const int code = errno;

		unlink(bisection->path);
		give_up("cannot run /bin/sh: %s", strerror(code));
	}
	if (result.status == 0) {
		capture_release(&capture);
		return true;
	}
	capture_release(&bisection->failure);
	bisection->failure = capture;
	return false;
}

static Trial try_limit(Bisection *bisection, uint64_t limit)
{
	Diagnostics unheard = { .source = bisection->diagnostics->source };
	const Job job = { .options = &bisection->options,
			  .source = unheard.source,
			  .file = mir_file_open(&bisection->options.load, &unheard),
			  .is_silent = true,
			  .statistics = &(Statistics){ .is_timed = false } };

	bisection->options.rewrite_limit = limit;

	Results results = job_run(&job, &unheard);
	Trial trial = { .has_output = !results.failed };

	for (size_t i = 0; i < results.count; i++) {
		if (!results.tasks[i].rewrites)
			continue;
		trial.rewrites += trial.function_rewrites = results.tasks[i].rewrites;
		trial.function = i;
	}
	if (trial.has_output)
		write_mir(&job, &results, bisection->path);
	else
		capture_release(&bisection->failure);
	trial.passed = trial.has_output && command_passes(bisection);
	results_release(&results);
	mir_file_close(job.file);
	buffer_release(&unheard.text);
	return trial;
}

static Function *replay_to(Replay replay, RuleLog *log)
{
	Function *fn = replay_parse(replay);

	replay_passes(replay, fn, 0, replay.options->passes.count, log);
	return fn;
}

/* `good` rewrites pass, and those of `bad` do not. */
static void name_culprit(Bisection *bisection, uint64_t good, Trial bad, uint64_t total)
{
	Diagnostics unheard = { .source = bisection->diagnostics->source };
	const Replay replay = { &bisection->options, unheard.source,
				mir_file_open(&bisection->options.load, &unheard), bad.function };
	const uint64_t limit = bad.function_rewrites - (bad.rewrites - good);
	RuleLog log = { .limit = limit + 1 };
	Function *before = replay_to(replay, &(RuleLog){ .limit = limit });
	Function *after = replay_to(replay, &log);
	const Snapshot bodies[] = { snapshot_take(&bisection->arena, before),
				    snapshot_take(&bisection->arena, after) };
	const Rows rows = snapshots_align(&bisection->arena, &bodies[0], &bodies[1]);
	const char *rule = rule_name(&bisection->arena, log.last_applied.rule).data;

	diagnose(bisection->diagnostics, SEVERITY_NOTE, log.last_applied.loc,
		 "the %s first fails after rewrite %" PRIu64 " of %" PRIu64 ", which is %s in %s",
		 bad.has_output ? "command" : "run", good + 1, total, rule, log.last_applied.pass);
	dump_difference(bisection->diagnostics, rule, after, &rows);
	function_destroy(before);
	function_destroy(after);
	mir_file_close(replay.file);
	buffer_release(&unheard.text);
}

static size_t trials_needed(uint64_t total)
{
	return (size_t)ceil(log2((double)total));
}

static void narrow_down(Bisection *bisection, Trial bad)
{
	const uint64_t total = bad.rewrites;
	uint64_t good = 0, bad_limit = total;

	for (size_t step = 1; good + 1 < bad_limit && !interrupt_is_pending(); step++) {
		const uint64_t limit = good + (bad_limit - good) / 2;

		progress_show(&bisection->progress, "bisection step", step, trials_needed(total));

		const Trial trial = try_limit(bisection, limit);

		if (trial.passed) {
			good = limit;
		} else {
			bad = trial;
			bad_limit = limit;
		}
	}
	progress_erase(&bisection->progress);
	if (!interrupt_is_pending())
		name_culprit(bisection, good, bad, total);
}

static bool refuse(Bisection *bisection, const char *reason)
{
	put_format(&bisection->diagnostics->text, "mirrun: error: nothing to bisect: %s\n", reason);
	return false;
}

static bool search(Bisection *bisection)
{
	const Trial whole = try_limit(bisection, MIN(bisection->options.rewrite_limit, INT64_MAX));

	if (whole.passed)
		return refuse(bisection, "the command passes after every rewrite");

	const Trial none = try_limit(bisection, 0);

	if (!none.has_output)
		return refuse(bisection, "the run fails before any rewrite");
	if (!none.passed || !whole.rewrites)
		return refuse(bisection, "the command fails before any rewrite");
	narrow_down(bisection, whole);
	return true;
}

static void show_failure(Bisection *bisection)
{
	const Buffer *streams[] = { &bisection->failure.output, &bisection->failure.errors };
	Buffer *out = &bisection->diagnostics->text;

	if (streams[0]->size || streams[1]->size)
		put_text(out, "mirrun: the failing command said:\n");
	for (size_t i = 0; i < COUNT_OF(streams); i++) {
		put_str(out, buffer_text(streams[i]));
		put_text(out, str_ends_with(buffer_text(out), STR("\n")) ? "" : "\n");
	}
}

static char *make_file(Arena *arena)
{
	char *path = (char *)arena_format(arena, "%s/mirrun-XXXXXX.mir", temporary_folder()).data;
	const int descriptor = mkstemps(path, strlen(".mir"));

	if (descriptor < 0)
		give_up("cannot make a file in %s: %s", temporary_folder(), strerror(errno));
	close(descriptor);
	return path;
}

bool bisect(const Options *options, Diagnostics *diagnostics)
{
	Bisection bisection = { .options = *options,
				.diagnostics = diagnostics,
				.progress = progress_start() };

	bisection.options.watch = (WatchOptions){};
	bisection.options.discards_output = false;
	bisection.script = script_on_file(&bisection.arena, options->bisect_command);
	interrupts_defer();
	bisection.path = make_file(&bisection.arena);

	const bool found = search(&bisection);

	unlink(bisection.path);
	interrupts_resume();
	show_failure(&bisection);
	diagnostics_flush(diagnostics);
	capture_release(&bisection.failure);
	arena_release(&bisection.arena);
	return found;
}
