/* mirrun: run passes on AMDGPU Machine IR.  man/mirrun.1 is the reference. */
#include <errno.h>
#include <signal.h>

#include "mir/support/file.h"
#include "mir/text/print.h"
#include "mir/text/target_flags.h"
#include "src/mirrun/job.h"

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

static void write_output(const Job *job, Arena *arena, const Task *tasks, size_t count)
{
	const char *path = job->options->output;
	Str *pieces = ARENA_ARRAY(arena, Str, count + 1);
	Buffer module = { 0 };

	print_module(&module, job->file);
	pieces[0] = buffer_text(&module);
	for (size_t i = 0; i < count; i++)
		pieces[i + 1] = buffer_text(&tasks[i].output);
	if (!file_write(path, pieces, count + 1))
		fail("cannot write %s: %s", strcmp(path, "-") == 0 ? "to stdout" : path,
		     strerror(errno));
	buffer_release(&module);
}

static int run_job(const Job *job, Diagnostics *diagnostics)
{
	Arena arena = { 0 };
	const size_t count = mir_file_function_count(job->file);
	Task *tasks = ARENA_ARRAY(&arena, Task, count);

	job_run_tasks(job, tasks, count);

	bool failed = !mir_file_finish(job->file, diagnostics);

	diagnostics_flush(diagnostics);
	for (size_t i = 0; i < count; i++)
		failed |= tasks[i].failed;

	const bool differed = job->validation && validation_close(job->validation, !failed);

	if (!failed && !differed && !job->options->discards_output)
		write_output(job, &arena, tasks, count);
	for (size_t i = 0; i < count; i++)
		buffer_release(&tasks[i].output);
	arena_release(&arena);
	return differed ? STATUS_DIFFERED : failed;
}

int main(int count, char **arguments)
{
	Options options;
	Source source;
	int status = 1;

	/* A closed pipe is then an error like any other. */
	signal(SIGPIPE, SIG_IGN);
	options_read(&options, arguments + MIN(count, 1));
	if (!source_read(&source, options.input))
		fail("cannot read %s: %s", options.input, strerror(errno));

	Diagnostics diagnostics = { .source = &source, .colour = stderr_wants_colour() };
	Job job = { &options, &source, open_file(&options, &diagnostics), diagnostics.colour,
		    NULL };

	diagnostics_flush(&diagnostics);
	if (job.file) {
		if (options.validate)
			job.validation = validation_open(&options, &source, job.colour);
		if (job.validation || !options.validate)
			status = run_job(&job, &diagnostics);
		mir_file_close(job.file);
	}
	source_release(&source);
	arena_release(&options.arena);
	return status;
}
