/* One run over one file.  Each function is a task, which any thread may take. */
#ifndef SRC_MIRRUN_JOB_H
#define SRC_MIRRUN_JOB_H

#include "src/mirrun/validate.h"

typedef struct {
	const Options *options;
	const Source *source;
	MirFile *file;
	bool colour;
	Validation *validation; /* or NULL */
} Job;

typedef struct {
	size_t index;
	uint64_t rewrite_limit; /* what the functions before it have left */

	Buffer output;
	Diagnostics diagnostics;
	bool failed;
	uint64_t rewrites; /* counted only when some option watches the rules */
} Task;

/* Loads, verifies, transforms and prints one function. */
void task_run(const Job *job, Task *task);

/* Runs every task.  Whatever the number of threads, their messages appear in order. */
void job_run_tasks(const Job *job, Task *tasks, size_t count);

#endif
