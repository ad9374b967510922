#include "src/mirtest/shell.h"

#include <errno.h>
#include <stdlib.h>
#include <sys/resource.h>
#include <unistd.h>

#include "src/mirtest/invocation.h"
#include "src/mirtest/pipeline.h"

enum { LOGGED_SIZE = 16 << 10 };

/* A running test holds about ten descriptors, and the usual soft limit is 1,024. */
static void allow_many_descriptors(void)
{
	struct rlimit limit;

	if (getrlimit(RLIMIT_NOFILE, &limit) == 0)
		setrlimit(RLIMIT_NOFILE, &(struct rlimit){ limit.rlim_max, limit.rlim_max });
}

void shell_prepare(Arena *arena, const Options *options)
{
	const Str folder = str_between(options->mirtest, strrchr(options->mirtest, '/'));
	const char *path = getenv("PATH");

	setenv("PATH", arena_format(arena, "%.*s:%s", STR_ARG(folder), path ? path : "/bin").data,
	       1);
	allow_many_descriptors();
}

Shell shell_new(Test *test, size_t capture_limit)
{
	return (Shell){ .test = test, .directory = test->folder, .capture.limit = capture_limit };
}

void shell_release(Shell *shell)
{
	capture_release(&shell->capture);
	buffer_release(&shell->transcript);
}

bool shell_cannot(Shell *shell, const char *action, const char *object)
{
	shell->reason = arena_format(&shell->test->arena, "cannot %s %s: %s", action, object,
				     strerror(errno));
	return false;
}

static bool change_directory(Shell *shell, const Command *command)
{
	if (command->words.count != 2) {
		shell->reason = STR("cd takes one folder");
		return false;
	}

	const char *path = shell_path(shell, command->words.items[1].text);

	if (access(arena_format(&shell->test->arena, "%s/.", path).data, X_OK) != 0)
		return shell_cannot(shell, "enter", path);
	shell->directory = path;
	return true;
}

static LineResult run_builtin_or_programs(Shell *shell, const Pipeline *pipeline)
{
	const Command *first = pipeline->commands.items;

	switch (first->tool) {
	case TOOL_CD:
		return change_directory(shell, first) ? LINE_PASSED : LINE_FAILED;
	case TOOL_EXPORT:
		for (uint32_t i = 1; i < first->words.count; i++)
			if (strchr(first->words.items[i].text.data, '='))
				vector_push(&shell->test->arena, &shell->exports,
					    first->words.items[i].text);
		return LINE_PASSED;
	default:
		return pipeline_run(shell, pipeline);
	}
}

LineResult shell_run(Shell *shell, const RunLine *line)
{
	LineResult result = LINE_PASSED;

	shell->capture.output.size = shell->capture.errors.size = shell->transcript.size = 0;
	shell->status = 0;
	for_each (pipeline, &line->pipelines) {
		if (result == LINE_UNSUPPORTED || result == LINE_TIMED_OUT)
			break;
		if (pipeline->join != (result == LINE_PASSED ? JOIN_ON_FAILURE : JOIN_ON_SUCCESS))
			result = run_builtin_or_programs(shell, pipeline);
	}
	return result;
}

static void log_stream(Buffer *log, const char *name, const Buffer *stream)
{
	const Str text = { stream->data, MIN(stream->size, LOGGED_SIZE) };

	if (!text.size)
		return;
	put_format(log, "Its %s%s:\n", name, text.size < stream->size ? ", cut short" : "");
	put_str(log, text);
	put_text(log, str_ends_with(text, STR("\n")) ? "" : "\n");
}

/* Keeps the test's folder if the commands name it or have left files in it. */
static void log_commands(Shell *shell, const RunLine *line)
{
	Test *test = shell->test;
	Buffer *log = &test->log.text;

	test->keeps_folder = line->uses_folder || rmdir(test->folder) != 0;
	put_text(log, shell->transcript.size ? "To repeat it:\n" : "");
	for (Str rest = buffer_text(&shell->transcript); rest.size;) {
		const Str command = str_split(&rest, '\n');

		if (test->keeps_folder || shell->directory != test->folder) {
			put_text(log, "  (cd ");
			put_shell_word(log, str_of(shell->directory));
			put_format(log, " && %.*s)\n", STR_ARG(command));
		} else {
			put_format(log, "  %.*s\n", STR_ARG(command));
		}
	}
}

void shell_log_failure(Shell *shell, const RunLine *line, LineResult result)
{
	Test *test = shell->test;
	Buffer *log = &test->log.text;

	if (result == LINE_UNSUPPORTED) {
		put_format(log, "%s:%u: unsupported: %.*s\n", test->source.name,
			   source_position(&test->source, line->loc).line, STR_ARG(shell->reason));
		return;
	}
	test_error(test, line->loc, "%.*s", STR_ARG(shell->reason));
	log_commands(shell, line);
	log_stream(log, "output", &shell->capture.output);
	log_stream(log, "errors", &shell->capture.errors);
}
