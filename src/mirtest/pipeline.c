#include "src/mirtest/pipeline.h"

#include <fcntl.h>
#include <unistd.h>

#include "src/mirtest/invocation.h"

/* A pipeline being started. */
typedef struct {
	Shell *shell;
	ProcessGroup group;
	VECTOR(int) descriptors; /* ours, to close once the commands have their copies */
	Launch *launches;
} Plumbing;

/* ---- Starting ---- */

static bool open_file(Plumbing *plumbing, const char *path, int flags, int *descriptor)
{
	/* Opening a named pipe must not hold us past the deadline. */
	*descriptor = open(path, flags | O_CLOEXEC | O_NONBLOCK, 0666);
	if (*descriptor < 0)
		return shell_cannot(plumbing->shell, "open", path);
	fcntl(*descriptor, F_SETFL, flags);
	vector_push(&plumbing->shell->test->arena, &plumbing->descriptors, *descriptor);
	return true;
}

static bool open_pipe(Plumbing *plumbing, int *reading, int *writing)
{
	int ends[2];

	if (pipe2(ends, O_CLOEXEC) != 0)
		return shell_cannot(plumbing->shell, "open", "a pipe");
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
			return shell_cannot(plumbing->shell, "run", launch->program);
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

/* ---- Judging ---- */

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
	Capture capture = { .limit = shell->capture.limit };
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
			status = status > 0 ? 0 : 1;
		else
			status =
				status < 0 || (status && stands_in_for_llc(shell, command)) ? 0 : 1;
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

LineResult pipeline_run(Shell *shell, const Pipeline *pipeline)
{
	Test *test = shell->test;
	Plumbing plumbing = { .shell = shell, .launches = make_launches(shell, pipeline) };

	if (!process_group_open(&plumbing.group, &test->arena)) {
		shell_cannot(shell, "open", "a pipe");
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
