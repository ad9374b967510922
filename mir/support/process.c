#include "mir/support/process.h"

#include <errno.h>
#include <fcntl.h>
#include <limits.h>
#include <poll.h>
#include <spawn.h>
#include <stdlib.h>
#include <sys/auxv.h>
#include <sys/mman.h>
#include <sys/signalfd.h>
#include <sys/syscall.h>
#include <sys/wait.h>
#include <time.h>
#include <unistd.h>

#include "mir/support/file.h"

enum { READ_SIZE = 64 << 10 };
enum { WATCH_OUTPUT, WATCH_ERRORS, WATCH_INTERRUPTS, WATCH_PROCESS, WATCH_COUNT };

/* Leaves out those that we were told to ignore, as by nohup. */
static sigset_t interrupt_signals(void)
{
	static const int numbers[] = { SIGINT, SIGTERM, SIGHUP };
	sigset_t signals;

	sigemptyset(&signals);
	for (size_t i = 0; i < COUNT_OF(numbers); i++) {
		struct sigaction action;

		if (sigaction(numbers[i], nullptr, &action) == 0 && action.sa_handler != SIG_IGN)
			sigaddset(&signals, numbers[i]);
	}
	return signals;
}

void interrupts_defer(void)
{
	const sigset_t signals = interrupt_signals();

	pthread_sigmask(SIG_BLOCK, &signals, nullptr);
}

void interrupts_resume(void)
{
	const sigset_t signals = interrupt_signals();

	pthread_sigmask(SIG_UNBLOCK, &signals, nullptr);
}

bool interrupt_is_pending(void)
{
	sigset_t pending;

	sigpending(&pending);
	return sigismember(&pending, SIGINT) || sigismember(&pending, SIGTERM) ||
	       sigismember(&pending, SIGHUP);
}

double seconds_now(void)
{
	struct timespec now;

	clock_gettime(CLOCK_MONOTONIC, &now);
	return (double)now.tv_sec + (double)now.tv_nsec / 1e9;
}

static void close_if_open(int *descriptor)
{
	const int code = errno;

	if (*descriptor >= 0)
		close(*descriptor);
	*descriptor = -1;
	errno = code;
}

static void close_group(ProcessGroup *group)
{
	for (unsigned i = 0; i < 2; i++) {
		close_if_open(&group->sinks[i]);
		close_if_open(&group->sources[i]);
	}
	close_if_open(&group->interrupts);
	pthread_sigmask(SIG_SETMASK, &group->outer_mask, nullptr);
}

static bool open_stream(ProcessGroup *group, unsigned index)
{
	int ends[2];

	if (pipe2(ends, O_CLOEXEC) != 0)
		return false;
	group->sources[index] = ends[0];
	group->sinks[index] = ends[1];
	return fcntl(ends[0], F_SETFL, O_NONBLOCK) == 0;
}

bool process_group_open(ProcessGroup *group, Arena *arena)
{
	const sigset_t signals = interrupt_signals();

	*group = (ProcessGroup){ .arena = arena, .sinks = { -1, -1 }, .sources = { -1, -1 } };
	pthread_sigmask(SIG_BLOCK, &signals, &group->outer_mask);
	group->interrupts = signalfd(-1, &signals, SFD_CLOEXEC);
	if (group->interrupts >= 0 && open_stream(group, 0) && open_stream(group, 1))
		return true;
	close_group(group);
	return false;
}

/* Returns 0 or an error number.  Group 0 is a new one. */
static int spawn(const Launch *launch, pid_t group, pid_t *id)
{
	posix_spawn_file_actions_t actions;
	posix_spawnattr_t attributes;
	sigset_t none;

	posix_spawn_file_actions_init(&actions);
	for (int stream = 0; stream < 3; stream++)
		posix_spawn_file_actions_adddup2(&actions, launch->streams[stream], stream);
	if (launch->directory)
		posix_spawn_file_actions_addchdir_np(&actions, launch->directory);
	sigemptyset(&none);
	posix_spawnattr_init(&attributes);
	posix_spawnattr_setsigmask(&attributes, &none);
	posix_spawnattr_setpgroup(&attributes, group);
	posix_spawnattr_setflags(&attributes, POSIX_SPAWN_SETSIGMASK | POSIX_SPAWN_SETPGROUP);

	const int code = posix_spawnp(id, launch->program, &actions, &attributes, launch->arguments,
				      launch->environment ? launch->environment : environ);

	posix_spawnattr_destroy(&attributes);
	posix_spawn_file_actions_destroy(&actions);
	return code;
}

bool process_group_start(ProcessGroup *group, const Launch *launch)
{
	Process process = {};

	errno = spawn(launch, group->processes.count ? group->processes.items[0].id : 0,
		      &process.id);
	if (errno)
		return false;
	process.watch = (int)syscall(SYS_pidfd_open, process.id, 0);
	if (process.watch < 0) {
		kill(process.id, SIGKILL);
		waitpid(process.id, nullptr, 0);
		return false;
	}
	vector_push(group->arena, &group->processes, process);
	return true;
}

/* Says whether there was anything to read. */
static bool collect(const ProcessGroup *group, unsigned index, Capture *capture)
{
	Buffer *buffer = index == WATCH_OUTPUT ? &capture->output : &capture->errors;
	const size_t room = capture->limit - MIN(buffer->size, capture->limit);
	char bytes[READ_SIZE];
	const ssize_t count = read(group->sources[index], bytes, sizeof bytes);

	if (count > 0)
		put_str(buffer, (Str){ bytes, MIN((size_t)count, room) });
	return count > 0;
}

/* We hold the sinks open, so a source is readable only when it has data. */
static Ending await(const ProcessGroup *group, const Process *process, double deadline,
		    Capture *capture)
{
	struct pollfd watches[WATCH_COUNT] = {
		[WATCH_OUTPUT] = { group->sources[WATCH_OUTPUT], POLLIN, 0 },
		[WATCH_ERRORS] = { group->sources[WATCH_ERRORS], POLLIN, 0 },
		[WATCH_INTERRUPTS] = { group->interrupts, POLLIN, 0 },
		[WATCH_PROCESS] = { process->watch, POLLIN, 0 },
	};

	while (!watches[WATCH_PROCESS].revents) {
		const double milliseconds = 1000 * (deadline - seconds_now());

		if (milliseconds <= 0)
			return ENDING_TIMED_OUT;
		if (poll(watches, WATCH_COUNT, (int)MIN(milliseconds + 1, INT_MAX)) <= 0)
			continue;
		if (watches[WATCH_INTERRUPTS].revents)
			return ENDING_INTERRUPTED;
		for (unsigned index = WATCH_OUTPUT; index <= WATCH_ERRORS; index++)
			if (watches[index].revents)
				collect(group, index, capture);
	}
	return ENDING_FINISHED;
}

static void reap(Process *process, Ending ending)
{
	int status = 0;

	/* It may have left the group. */
	if (ending != ENDING_FINISHED)
		kill(process->id, SIGKILL);
	waitpid(process->id, &status, 0);
	process->status = WIFEXITED(status) ? WEXITSTATUS(status) : -WTERMSIG(status);
	close_if_open(&process->watch);
}

Ending process_group_finish(ProcessGroup *group, double deadline, Capture *capture)
{
	Ending ending = ENDING_FINISHED;

	for_each (process, &group->processes)
		if (ending == ENDING_FINISHED)
			ending = await(group, process, deadline, capture);
	/* Until its first process is reaped, the group's number cannot pass to a stranger. */
	if (group->processes.count)
		kill(-group->processes.items[0].id, SIGKILL);
	for_each (process, &group->processes)
		reap(process, ending);
	/* A pipe holds at most READ_SIZE bytes, unless a child has resized it. */
	for (unsigned index = WATCH_OUTPUT; index <= WATCH_ERRORS; index++)
		while (collect(group, index, capture) && seconds_now() < deadline)
			;
	close_group(group);
	return ending;
}

/* A file in memory, unlike a pipe, needs no feeding while the child runs. */
static int open_input(Str input)
{
	int descriptor = memfd_create("input", MFD_CLOEXEC);

	if (descriptor >= 0 &&
	    (!descriptor_write(descriptor, input) || lseek(descriptor, 0, SEEK_SET) != 0))
		close_if_open(&descriptor);
	return descriptor;
}

bool process_run(Launch launch, Str input, double deadline, Capture *capture, ProcessResult *result)
{
	Arena arena = {};
	ProcessGroup group;

	if (!process_group_open(&group, &arena))
		return false;
	launch.streams[0] = open_input(input);
	launch.streams[1] = group.sinks[0];
	launch.streams[2] = group.sinks[1];

	const bool started = launch.streams[0] >= 0 && process_group_start(&group, &launch);
	const int code = errno;

	close_if_open(&launch.streams[0]);
	*result = (ProcessResult){ .ending = process_group_finish(&group, deadline, capture) };
	for_each (process, &group.processes)
		result->status = process->status;
	arena_release(&arena);
	errno = code;
	return started;
}

void capture_release(Capture *capture)
{
	buffer_release(&capture->output);
	buffer_release(&capture->errors);
}

const char *own_program(Arena *arena)
{
	/* NOLINTNEXTLINE(performance-no-int-to-ptr): that is how the kernel hands the path over. */
	return realpath((const char *)getauxval(AT_EXECFN), arena_allocate(arena, PATH_MAX));
}

const char *sibling_program(Arena *arena, const char *name)
{
	const char *own = own_program(arena);

	return own ? arena_format(arena, "%.*s/%s", (int)(strrchr(own, '/') - own), own, name).data
		   : nullptr;
}

void put_shell_word(Buffer *out, Str word)
{
	bool plain = word.size;

	for (size_t i = 0; i < word.size; i++)
		plain &= is_letter(word.data[i]) || is_digit(word.data[i]) ||
			 strchr("%+,-./:=@_", word.data[i]);
	if (plain) {
		put_str(out, word);
		return;
	}
	put_char(out, '\'');
	for (size_t i = 0; i < word.size; i++)
		put_str(out, word.data[i] == '\'' ? STR("'\\''") : (Str){ word.data + i, 1 });
	put_char(out, '\'');
}

/* A lone program, having no way to say $1, is handed it. */
char *script_on_file(Arena *arena, const char *command)
{
	return (char *)arena_format(arena, "exec <\"$1\"; %s%s", command,
				    strpbrk(command, " \t\n|&;<>") ? "" : " \"$1\"")
		.data;
}
