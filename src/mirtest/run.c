#include "src/mirtest/run.h"

#include "src/mirtest/shell.h"

enum { CAPTURE_LIMIT = 1 << 20 };

typedef struct {
	LineResult result; /* of the line that failed; or LINE_UNSUPPORTED if any was */
	const RunLine *last;
	uint32_t passed;
} Attempt;

/* An unsupported line ends nothing, except that the files it was to write cannot be read. */
static Attempt attempt_lines(Shell *shell, const Script *script, bool logs)
{
	Attempt attempt = { .result = LINE_PASSED };
	bool lacks_files = false;

	shell_release(shell);
	*shell = shell_new(shell->test, CAPTURE_LIMIT);
	for_each (line, &script->lines) {
		if (lacks_files && line->uses_folder)
			continue;

		const LineResult result = shell_run(shell, line);

		if (result == LINE_FAILED || result == LINE_TIMED_OUT)
			return (Attempt){ result, line, attempt.passed };
		attempt.passed += result == LINE_PASSED;
		if (result != LINE_UNSUPPORTED)
			continue;
		attempt.result = result;
		lacks_files |= line->uses_folder;
		if (logs)
			shell_log_failure(shell, line, result);
	}
	return attempt;
}

bool script_passes(Test *test, const Script *script)
{
	Shell shell = { .test = test };
	const Attempt attempt = attempt_lines(&shell, script, false);

	shell_release(&shell);
	return attempt.passed && !attempt.last;
}

bool report_exclusion(Test *test, const Script *script)
{
	if (script->exclusion.size)
		put_format(&test->log.text, "%s:%u: %.*s\n", test->source.name,
			   source_position(&test->source, script->exclusion_loc).line,
			   STR_ARG(script->exclusion));
	return script->exclusion.size;
}

static Result conclude(Shell *shell, const Script *script, Attempt attempt)
{
	Test *test = shell->test;

	if (attempt.result == LINE_PASSED && script->expected_to_fail) {
		put_format(&test->log.text, "%s: passes, although XFAIL says that it fails\n",
			   test->source.name);
		return RESULT_XPASS;
	}
	if (attempt.result == LINE_PASSED)
		return RESULT_PASS;
	if (attempt.result == LINE_UNSUPPORTED) {
		if (attempt.passed)
			put_format(&test->log.text, "%s: %u of its %u RUN lines passed\n",
				   test->source.name, attempt.passed, script->lines.count);
		return RESULT_UNSUPPORTED;
	}
	if (attempt.result == LINE_FAILED && script->expected_to_fail)
		return RESULT_XFAIL;
	shell_log_failure(shell, attempt.last, attempt.result);
	return attempt.result == LINE_FAILED ? RESULT_FAIL : RESULT_TIMEOUT;
}

Result run_test(Test *test, const Script *script)
{
	if (report_exclusion(test, script))
		return RESULT_UNSUPPORTED;

	Shell shell = { .test = test };
	Attempt attempt = attempt_lines(&shell, script, true);

	for (uint64_t i = 0; i < script->retries && attempt.result == LINE_FAILED; i++)
		attempt = attempt_lines(&shell, script, false);

	const Result result = conclude(&shell, script, attempt);

	shell_release(&shell);
	return result;
}
