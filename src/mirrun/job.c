#include "src/mirrun/job.h"

#include "mir/support/nearest.h"

Results job_run(const Job *job, Diagnostics *diagnostics)
{
	Results results = { .count = mir_file_function_count(job->file) };

	results.tasks = ARENA_ARRAY(&results.arena, Task, results.count);
	job_run_tasks(job, results.tasks, results.count);
	results.failed = !mir_file_finish(job->file, diagnostics);
	for (size_t i = 0; i < results.count; i++)
		results.failed |= results.tasks[i].failed;
	return results;
}

void results_release(Results *results)
{
	for (Task *task = results->tasks; task < results->tasks + results->count; task++) {
		buffer_release(&task->output);
		for (SideFile side = 0; side < SIDE_FILE_COUNT; side++)
			buffer_release(&task->side_outputs[side]);
	}
	arena_release(&results->arena);
}

static void check_function_name(const Job *job, Str name)
{
	Nearest nearest = { .wanted = name };

	for (size_t i = 0; i < mir_file_function_count(job->file); i++) {
		if (str_equal(name, mir_file_function_name(job->file, i)))
			return;
		nearest_offer(&nearest, mir_file_function_name(job->file, i));
	}
	if (!nearest.best.size)
		give_up("%s has no function '%s'", job->source->name, name.data);
	give_up("%s has no function '%s'; did you mean '%.*s'?", job->source->name, name.data,
		STR_ARG(nearest.best));
}

void check_function_names(const Job *job)
{
	for_each (name, &job->options->functions)
		check_function_name(job, *name);
}
