#include "src/mirtest/suite.h"

#include <errno.h>
#include <pthread.h>
#include <stdio.h>
#include <unistd.h>

#include "mir/support/parallel.h"
#include "mir/support/process.h"
#include "src/mirtest/junit.h"

enum { BAR_WIDTH = 40 };

static const struct {
	char name[12], heading[24], colour[8];
} styles[RESULT_COUNT] = {
	[RESULT_PASS] = { "PASS", "Passed", "1;32" },
	[RESULT_UNCHANGED] = { "UNCHANGED", "Unchanged", "1;32" },
	[RESULT_UPDATED] = { "UPDATED", "Updated", "1;32" },
	[RESULT_XFAIL] = { "XFAIL", "Failed as expected", "1;33" },
	[RESULT_UNSUPPORTED] = { "UNSUPPORTED", "Unsupported", "1;33" },
	[RESULT_FAIL] = { "FAIL", "Failed", "1;31" },
	[RESULT_XPASS] = { "XPASS", "Passed unexpectedly", "1;31" },
	[RESULT_TIMEOUT] = { "TIMEOUT", "Timed out", "1;31" },
	[RESULT_UNRESOLVED] = { "UNRESOLVED", "Unresolved", "1;31" },
};

typedef struct {
	const Options *options;
	TestAction *action;
	Outcome *outcomes;
	uint32_t count;
	bool has_bar, colour;

	pthread_mutex_t lock; /* over what follows, and the output */
	uint32_t started, ended, failed;
	uint32_t totals[RESULT_COUNT];
} Suite;

const char *result_name(Result result)
{
	return styles[result].name;
}

static void take_test(const Suite *suite, Outcome *outcome)
{
	const double start = seconds_now();
	Script script = {};
	Test test;

	outcome->result = RESULT_UNRESOLVED;
	/* The log also goes into the JUnit file, where colour has no place. */
	if (test_open(&test, suite->options, outcome->file,
		      suite->colour && !suite->options->junit_path) &&
	    script_read(&test, &script))
		outcome->result = suite->action(&test, &script);
	test.keeps_folder &= !interrupt_is_pending();
	test_close(&test);
	outcome->log = test.log.text;
	outcome->seconds = seconds_now() - start;
}

static void draw_bar(const Suite *suite)
{
	const unsigned filled = (unsigned)((uint64_t)BAR_WIDTH * suite->ended / suite->count);

	putchar('[');
	for (unsigned i = 0; i < BAR_WIDTH; i++)
		putchar(i < filled ? '=' : ' ');
	printf("] %u of %u, %u failed", suite->ended, suite->count, suite->failed);
}

static void erase_bar(const Suite *suite)
{
	if (suite->has_bar)
		fputs("\r\033[K", stdout);
}

static bool is_worth_telling(const Options *options, const Outcome *outcome)
{
	if (outcome->result >= RESULT_FAIL || options->show_all)
		return true;
	return !options->quiet && (outcome->log.size || outcome->result == RESULT_UPDATED);
}

static void tell(Suite *suite, const Outcome *outcome)
{
	const Result result = outcome->result;

	suite->ended++;
	suite->failed += result >= RESULT_FAIL;
	suite->totals[result]++;
	erase_bar(suite);
	if (is_worth_telling(suite->options, outcome)) {
		if (suite->colour)
			printf("\033[%sm", styles[result].colour);
		printf("%s%s: %s\n", result_name(result), suite->colour ? "\033[0m" : "",
		       outcome->file->name);
		fwrite(buffer_text(&outcome->log).data, 1, outcome->log.size, stdout);
		fputs(result >= RESULT_FAIL ? "\n" : "", stdout);
	}
	if (suite->has_bar)
		draw_bar(suite);
	fflush(stdout);
}

static void *work(void *context)
{
	Suite *suite = context;

	pthread_mutex_lock(&suite->lock);
	while (suite->started < suite->count && !ferror(stdout)) {
		Outcome *outcome = &suite->outcomes[suite->started++];

		pthread_mutex_unlock(&suite->lock);
		take_test(suite, outcome);
		pthread_mutex_lock(&suite->lock);
		if (interrupt_is_pending())
			break;
		tell(suite, outcome);
	}
	pthread_mutex_unlock(&suite->lock);
	return nullptr;
}

/* If our reader goes away, as `head` does, the tests under way still get to tidy up. */
static void take_all(Suite *suite)
{
	sigset_t broken_pipe;

	sigemptyset(&broken_pipe);
	sigaddset(&broken_pipe, SIGPIPE);
	pthread_sigmask(SIG_BLOCK, &broken_pipe, nullptr);
	interrupts_defer();
	run_on_threads(MIN(suite->options->workers, suite->count), work, suite);
	erase_bar(suite);
	fflush(stdout);
	interrupts_resume();
	pthread_sigmask(SIG_UNBLOCK, &broken_pipe, nullptr);
}

static void list_failures(const Suite *suite, Result result)
{
	printf("%s (%u):\n", styles[result].heading, suite->totals[result]);
	for (uint32_t i = 0; i < suite->count; i++)
		if (suite->outcomes[i].result == result)
			printf("  %s\n", suite->outcomes[i].file->name);
}

static void sum_up(const Suite *suite, double seconds)
{
	const uint32_t *totals = suite->totals;

	for (Result result = RESULT_FAIL; result < RESULT_COUNT; result++)
		if (totals[result])
			list_failures(suite, result);
	printf("%u test%s in %.2f s\n", suite->count, suite->count == 1 ? "" : "s", seconds);
	for (Result result = RESULT_PASS; result < RESULT_COUNT; result++)
		if (totals[result])
			printf("  %-20s %5u\n", styles[result].heading, totals[result]);
	printf("%u passed, %u failed\n", suite->count - suite->failed - totals[RESULT_UNSUPPORTED],
	       suite->failed);
}

bool suite_run(Arena *arena, const Options *options, TestFiles files, TestAction *action)
{
	const double start = seconds_now();
	Suite suite = { .options = options,
			.action = action,
			.outcomes = ARENA_ARRAY(arena, Outcome, files.count),
			.count = files.count,
			.has_bar = isatty(STDOUT_FILENO),
			.lock = PTHREAD_MUTEX_INITIALIZER };

	suite.colour = suite.has_bar && stderr_wants_colour();
	for (uint32_t i = 0; i < files.count; i++)
		suite.outcomes[i].file = &files.items[i];
	take_all(&suite);
	sum_up(&suite, seconds_now() - start);
	fflush(stdout);
	if (options->junit_path && !ferror(stdout) &&
	    !junit_write(options->junit_path, suite.outcomes, suite.count))
		give_up("cannot write %s: %s", options->junit_path, strerror(errno));
	for (uint32_t i = 0; i < suite.count; i++)
		buffer_release(&suite.outcomes[i].log);
	return !suite.failed;
}
