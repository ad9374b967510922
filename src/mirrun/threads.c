#include <pthread.h>

#include "mir/support/parallel.h"
#include "src/mirrun/job.h"
#include "src/mirrun/progress.h"

/* Starting a thread costs about as much as handling this much text. */
enum { BYTES_PER_THREAD = 32 << 10 };

typedef struct {
	const Job *job;
	Task *tasks;
	bool *finished;
	size_t count;
	pthread_mutex_t lock; /* over `finished` and the fields below */
	size_t taken, reported;
	uint64_t rewrites_left;
	Progress progress;
} Queue;

static void pass_on_messages(Queue *queue, Diagnostics *diagnostics)
{
	if (queue->job->is_silent)
		buffer_release(&diagnostics->text);
	if (diagnostics->text.size)
		progress_erase(&queue->progress);
	diagnostics_flush(diagnostics);
}

static void report_finished(Queue *queue, const Task *task)
{
	queue->finished[task->index] = true;
	if (queue->rewrites_left != NO_REWRITE_LIMIT)
		queue->rewrites_left -= MIN(task->rewrites, queue->rewrites_left);
	for (; queue->reported < queue->count && queue->finished[queue->reported];
	     queue->reported++)
		pass_on_messages(queue, &queue->tasks[queue->reported].diagnostics);
	if (!queue->job->is_silent)
		progress_show(&queue->progress, "function", queue->taken, queue->count);
}

/* Hands in `done`, if any, and returns the next task or nullptr. */
static Task *exchange_task(Queue *queue, const Task *done)
{
	Task *task = nullptr;

	pthread_mutex_lock(&queue->lock);
	if (done)
		report_finished(queue, done);
	if (queue->taken < queue->count) {
		task = &queue->tasks[queue->taken];
		*task = (Task){ .index = queue->taken++,
				.rewrite_limit = queue->rewrites_left,
				.diagnostics = { .source = queue->job->source,
						 .colour = queue->job->colour } };
	}
	pthread_mutex_unlock(&queue->lock);
	return task;
}

static void *work(void *shared)
{
	Queue *queue = shared;

	for (Task *task = nullptr; (task = exchange_task(queue, task));)
		task_run(queue->job, task);
	return nullptr;
}

static size_t thread_count(const Job *job, size_t task_count)
{
	const size_t worthwhile = MIN(task_count, job->source->text.size / BYTES_PER_THREAD);

	/* Rewrites are numbered through the file. */
	if (job->options->rewrite_limit != NO_REWRITE_LIMIT)
		return 1;
	if (job->options->threads)
		return MIN(job->options->threads, task_count);
	return worthwhile < 2 ? 1 : MIN(worthwhile, core_count());
}

void job_run_tasks(const Job *job, Task *tasks, size_t count)
{
	Arena arena = {};
	Queue queue = { .job = job,
			.tasks = tasks,
			.finished = ARENA_ARRAY(&arena, bool, count),
			.count = count,
			.lock = PTHREAD_MUTEX_INITIALIZER,
			.rewrites_left = job->options->rewrite_limit,
			.progress = progress_start() };

	run_on_threads(thread_count(job, count), work, &queue);
	progress_erase(&queue.progress);
	arena_release(&arena);
}
