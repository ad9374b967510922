/* One run over one file.  Each function is a task, which any thread may take. */
#ifndef SRC_MIRRUN_JOB_H
#define SRC_MIRRUN_JOB_H

#include "src/mirrun/statistics.h"
#include "src/mirrun/validate.h"

typedef struct {
	const Options *options;
	const Source *source;
	MirFile *file;
	bool colour;
	bool is_silent; /* the tasks' messages are dropped */
	Statistics *statistics;
	Validation *validation; /* or nullptr */
} Job;

typedef struct {
	size_t index;
	uint64_t rewrite_limit; /* what the functions before it have left */

	Buffer output;
	Buffer side_outputs[SIDE_FILE_COUNT];
	Diagnostics diagnostics;
	bool failed;
	uint64_t rewrites; /* counted only when some option watches the rules */
} Task;

/* Loads, verifies, transforms and prints one function. */
void task_run(const Job *job, Task *task);

/* Runs every task.  Whatever the number of threads, their messages appear in order. */
void job_run_tasks(const Job *job, Task *tasks, size_t count);

typedef struct {
	Arena arena;
	Task *tasks;
	size_t count;
	bool failed;
} Results;

/* `diagnostics` is for what concerns the file as a whole. */
Results job_run(const Job *job, Diagnostics *diagnostics);
void results_release(Results *results);

/* After the run: exits if -function names one that the file lacks. */
void check_function_names(const Job *job);

#endif
