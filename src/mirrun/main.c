/* mirrun: run passes on AMDGPU Machine IR.  man/mirrun.1 is the reference. */
#include <errno.h>
#include <malloc.h>
#include <signal.h>

#include "mir/text/target_flags.h"
#include "src/mirrun/bisect.h"
#include "src/mirrun/output.h"

/* With no target on the command line or in the embedded IR, the RUN line may name one. */
static MirFile *open_file(Options *options, Diagnostics *diagnostics)
{
	MirFile *file = mir_file_open(&options->load, diagnostics);
	Diagnostics note = { .source = diagnostics->source, .colour = diagnostics->colour };

	if (!file || !target_flags_are_empty(&options->load.target) ||
	    mir_file_names_target(file) ||
	    !target_flags_from_run_line(&options->load.target, &options->arena, &note))
		return file;
	options_check_target(options);
	mir_file_close(file);
	buffer_release(&diagnostics->text);
	return mir_file_open(&options->load, diagnostics);
}

/* Returns the exit status. */
static int run_job(const Job *job, Diagnostics *diagnostics)
{
	const Options *options = job->options;
	Results results = job_run(job, diagnostics);
	const bool differed = job->validation && validation_close(job->validation, !results.failed);

	diagnostics_flush(diagnostics);
	statistics_print(job->statistics, &diagnostics->text);
	diagnostics_flush(diagnostics);
	if (!results.failed)
		check_function_names(job);
	write_side_files(job, &results);
	if (!results.failed && !differed && !options->discards_output)
		write_mir(job, &results, options->output);
	results_release(&results);
	return differed ? STATUS_DIFFERED : results.failed;
}

static int run_file(Options *options, MirFile *file, Diagnostics *diagnostics)
{
	Statistics statistics = { .is_timed = options->watch.times_passes };
	Job job = { .options = options,
		    .source = diagnostics->source,
		    .file = file,
		    .colour = diagnostics->colour,
		    .statistics = &statistics };

	if (options->watch.counts_rules)
		statistics_count(&statistics, &options->arena, &options->passes);
	if (options->validate)
		job.validation = validation_open(options, job.source, job.colour);
	if (options->validate && !job.validation)
		return 1;

	const int status = run_job(&job, diagnostics);

	return options->bisect_command && !bisect(options, diagnostics) ? MAX(status, 1) : status;
}

/* Each function's memory serves the next, where glibc would give it back and fault it in again. */
static void keep_freed_memory(void)
{
#ifdef M_TRIM_THRESHOLD
	mallopt(M_TRIM_THRESHOLD, 64 << 20);
	mallopt(M_MMAP_THRESHOLD, 4 << 20);
	mallopt(M_TOP_PAD, 1 << 20);
#endif
}

int main(int count, char **arguments)
{
	Options options;
	Source source;
	int status = 1;

	/* A closed pipe, or a limit on file size, is then an error like any other. */
	signal(SIGPIPE, SIG_IGN);
	signal(SIGXFSZ, SIG_IGN);
	keep_freed_memory();
	options_read(&options, arguments + MIN(count, 1));
	check_side_files(&options);
	if (!source_read(&source, options.input))
		give_up("cannot read %s: %s", options.input, strerror(errno));

	Diagnostics diagnostics = { .source = &source, .colour = stderr_wants_colour() };
	MirFile *file = open_file(&options, &diagnostics);

	diagnostics_flush(&diagnostics);
	if (file) {
		status = run_file(&options, file, &diagnostics);
		mir_file_close(file);
	}
	source_release(&source);
	arena_release(&options.arena);
	return status;
}
