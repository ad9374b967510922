#include "src/mirtest/shell.h"

#include <errno.h>
#include <fcntl.h>
#include <stdlib.h>
#include <sys/stat.h>
#include <unistd.h>

#include "src/mirtest/invocation.h"

enum { LOGGED_SIZE = 16 << 10 };

/* A pipeline being started. */
typedef struct {
	Shell *shell;
	ProcessGroup group;
	VECTOR(int) descriptors; /* ours, to close once the commands have their copies */
	Launch *launches;
} Plumbing;

void shell_prepare(Arena *arena, const Options *options)
{
	const Str folder = str_between(options->mirtest, strrchr(options->mirtest, '/'));
	const char *path = getenv("PATH");

	setenv("PATH", arena_format(arena, "%.*s:%s", STR_ARG(folder), path ? path : "/bin").data,
	       1);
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

/* Takes the reason from errno, and returns false. */
static bool cannot(Shell *shell, const char *action, const char *object)
{
	shell->reason = arena_format(&shell->test->arena, "cannot %s %s: %s", action, object,
				     strerror(errno));
	return false;
}

static bool open_file(Plumbing *plumbing, const char *path, int flags, int *descriptor)
{
	/* Opening a named pipe must not hold us past the deadline. */
	*descriptor = open(path, flags | O_CLOEXEC | O_NONBLOCK, 0666);
	if (*descriptor < 0)
		return cannot(plumbing->shell, "open", path);
	fcntl(*descriptor, F_SETFL, flags);
	vector_push(&plumbing->shell->test->arena, &plumbing->descriptors, *descriptor);
	return true;
}

static bool open_pipe(Plumbing *plumbing, int *reading, int *writing)
{
	int ends[2];

	if (pipe2(ends, O_CLOEXEC) != 0)
		return cannot(plumbing->shell, "open", "a pipe");
	vector_push(&plumbing->shell->test->arena, &plumbing->descriptors, *reading = ends[0]);
	vector_push(&plumbing->shell->test->arena, &plumbing->descriptors, *writing = ends[1]);
	return true;
}

/* These paths would name our own streams, not the command's. */
static int stream_named(Str path)
{
	return str_equal(path, STR("/dev/stdin"))    ? STDIN_FILENO
	       : str_equal(path, STR("/dev/stdout")) ? STDOUT_FILENO
	       : str_equal(path, STR("/dev/stderr")) ? STDERR_FILENO
						     : -1;
}

static bool redirect_streams(Plumbing *plumbing, const Command *command, int *streams)
{
	static const int flags[] = { [REDIRECT_READ] = O_RDONLY,
				     [REDIRECT_WRITE] = O_WRONLY | O_CREAT | O_TRUNC,
				     [REDIRECT_APPEND] = O_WRONLY | O_CREAT | O_APPEND };

	for_each (redirect, &command->redirects) {
		const int copied = redirect->kind == REDIRECT_COPY ? redirect->copied
								   : stream_named(redirect->path);

		if (redirect->kind == REDIRECT_COPY || copied >= 0)
			streams[redirect->stream] = streams[copied];
		else if (!open_file(plumbing, shell_path(plumbing->shell, redirect->path),
				    flags[redirect->kind], &streams[redirect->stream]))
			return false;
	}
	return true;
}

static bool start_commands(Plumbing *plumbing, const Pipeline *pipeline)
{
	int input;

	if (!open_file(plumbing, "/dev/null", O_RDONLY, &input))
		return false;
	for (uint32_t i = 0; i < pipeline->commands.count; i++) {
		Launch *launch = &plumbing->launches[i];

		launch->streams[0] = input;
		launch->streams[1] = plumbing->group.sinks[0];
		launch->streams[2] = plumbing->group.sinks[1];
		if (i + 1 < pipeline->commands.count &&
		    !open_pipe(plumbing, &input, &launch->streams[1]))
			return false;
		if (!redirect_streams(plumbing, &pipeline->commands.items[i], launch->streams))
			return false;
		if (!process_group_start(&plumbing->group, launch))
			return cannot(plumbing->shell, "run", launch->program);
	}
	return true;
}

static Launch *make_launches(Shell *shell, const Pipeline *pipeline)
{
	Launch *launches = ARENA_ARRAY(&shell->test->arena, Launch, pipeline->commands.count);

	for (uint32_t i = 0; i < pipeline->commands.count; i++) {
		launches[i] = invocation_make(shell, &pipeline->commands.items[i]);
		put_text(&shell->transcript, i ? " | " : "");
		invocation_describe(shell, &pipeline->commands.items[i], &launches[i],
				    &shell->transcript);
	}
	put_char(&shell->transcript, '\n');
	return launches;
}

/* An unknown option is reported without the word "unsupported". */
static Str find_unsupported(Arena *arena, const Capture *capture)
{
	const Str errors = buffer_text(&capture->errors), opening = STR("mirrun: error: ");
	const char *at = str_find(errors, opening);

	if (!at)
		return STR("");

	Str rest = str_between(at + opening.size, str_end(errors));

	str_consume(&rest, STR("unsupported: "));
	rest = str_split(&rest, '\n');
	/* What follows a semicolon is advice for someone typing a command. */
	return arena_copy(arena, str_split(&rest, ';'));
}

/* If the RUN line sent mirrun's message elsewhere, mirrun is asked again. */
static Str name_unsupported(Shell *shell, const Launch *launch)
{
	Arena *arena = &shell->test->arena;
	Str name = find_unsupported(arena, &shell->capture);
	Capture capture = { .limit = LOGGED_SIZE };
	ProcessResult result;

	if (!name.size && process_run(*launch, shell->test->source.text, shell->test->deadline,
				      &capture, &result))
		name = find_unsupported(arena, &capture);
	capture_release(&capture);
	return name.size ? name : STR("something in the input of llc");
}

/*
 * `not` takes a crash for a failure of its own, and `not --crash` wants one.  Where llc aborts, as
 * on code that its verifier refuses, mirrun exits with an error, so that counts as its crash.
 */
static int negated_status(const Shell *shell, const Command *command, int status)
{
	for (uint32_t i = command->negations.count; i--;) {
		if (command->negations.items[i] == EXPECT_FAILURE)
			status = status <= 0;
		else
			status = stands_in_for_llc(shell, command) ? status == 0 : status >= 0;
	}
	return status;
}

static Str describe_ending(Arena *arena, const Command *command, int status)
{
	const char *name = command->words.items[0].text.data;

	if (status < 0)
		return arena_format(arena, "%s was ended by signal %d (%s)", name, -status,
				    sigdescr_np(-status) ? sigdescr_np(-status) : "unnamed");
	return arena_format(arena, "%s exited with status %d%s", name, status,
			    command->negations.count ? ", which 'not' refuses" : "");
}

/* Blames the first command that failed, unless it only lost its reader. */
static LineResult judge(const Plumbing *plumbing, const Pipeline *pipeline)
{
	Shell *shell = plumbing->shell;
	LineResult result = LINE_PASSED;

	for (uint32_t i = pipeline->commands.count; i--;) {
		const Command *command = &pipeline->commands.items[i];
		const int status = plumbing->group.processes.items[i].status;

		if (stands_in_for_llc(shell, command) && status == UNSUPPORTED_STATUS) {
			shell->reason = name_unsupported(shell, &plumbing->launches[i]);
			result = LINE_UNSUPPORTED;
		} else if (negated_status(shell, command, status) &&
			   (status != -SIGPIPE || result == LINE_PASSED)) {
			shell->reason = describe_ending(&shell->test->arena, command, status);
			shell->status = status;
			result = LINE_FAILED;
		}
	}
	return result;
}

static LineResult run_programs(Shell *shell, const Pipeline *pipeline)
{
	Test *test = shell->test;
	Plumbing plumbing = { .shell = shell, .launches = make_launches(shell, pipeline) };

	if (!process_group_open(&plumbing.group, &test->arena)) {
		cannot(shell, "open", "a pipe");
		return LINE_FAILED;
	}

	const bool started = start_commands(&plumbing, pipeline);

	for_each (descriptor, &plumbing.descriptors)
		close(*descriptor);

	const Ending ending = process_group_finish(&plumbing.group, started ? test->deadline : 0,
						   &shell->capture);

	if (!started)
		return LINE_FAILED;
	if (ending == ENDING_FINISHED)
		return judge(&plumbing, pipeline);
	shell->reason = arena_format(&test->arena, "the test did not end within its limit of %u s",
				     test->options->timeout);
	return LINE_TIMED_OUT;
}

static bool change_directory(Shell *shell, const Command *command)
{
	if (command->words.count != 2) {
		shell->reason = STR("cd takes one folder");
		return false;
	}

	const char *path = shell_path(shell, command->words.items[1].text);

	if (access(arena_format(&shell->test->arena, "%s/.", path).data, X_OK) != 0)
		return cannot(shell, "enter", path);
	shell->directory = path;
	return true;
}

static LineResult run_pipeline(Shell *shell, const Pipeline *pipeline)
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
	case TOOL_NOTHING:
		return LINE_PASSED;
	default:
		return run_programs(shell, pipeline);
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
			result = run_pipeline(shell, pipeline);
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
	/* An empty folder goes at once, unless the command needs it to be there. */
	test->keeps_folder = line->uses_folder || rmdir(test->folder) != 0;
	put_text(log, shell->transcript.size ? "To repeat it:\n" : "");
	for (Str rest = buffer_text(&shell->transcript); rest.size;) {
		const Str command = str_split(&rest, '\n');
		const bool needs_directory = test->keeps_folder || shell->directory != test->folder;

		put_text(log, needs_directory ? "  (cd " : "  ");
		if (needs_directory)
			put_shell_word(log, str_of(shell->directory));
		put_format(log, needs_directory ? " && %.*s)\n" : "%.*s\n", STR_ARG(command));
	}
	log_stream(log, "output", &shell->capture.output);
	log_stream(log, "errors", &shell->capture.errors);
}
