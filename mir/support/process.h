/*
 * Child processes: started together, heard, and ended at a deadline.  Any thread may run them.
 *
 * Those started together form a process group, so that their own children end with them.  A
 * terminal's Ctrl-C does not reach such a group, so whoever waits for it watches for interrupts.
 */
#ifndef MIR_SUPPORT_PROCESS_H
#define MIR_SUPPORT_PROCESS_H

#include <signal.h>

#include "mir/support/buffer.h"
#include "mir/support/vector.h"

typedef enum { ENDING_FINISHED, ENDING_TIMED_OUT, ENDING_INTERRUPTED } Ending;

typedef struct {
	pid_t id;
	int watch;  /* readable once the process has ended */
	int status; /* after process_group_finish: its exit status, or minus the signal that ended
		       it */
} Process;

typedef struct {
	Arena *arena;
	VECTOR(Process) processes; /* in order of starting */
	int sinks[2];		   /* what is written to these is collected as output and errors */
	int sources[2];
	int interrupts;
	sigset_t outer_mask;
} ProcessGroup;

typedef struct {
	const char *program;	  /* a name without a slash is sought in our own PATH */
	char *const *arguments;	  /* from the program's name up to a nullptr */
	char *const *environment; /* nullptr for our own */
	const char *directory;	  /* nullptr for our own */
	int streams[3];		  /* its standard input, output and error */
} Launch;

/* Appended to by each group.  Bytes past `limit` in a buffer are dropped. */
typedef struct {
	Buffer output, errors;
	size_t limit;
} Capture;

/* These two return false, and errno says why.  An opened group must be finished. */
bool process_group_open(ProcessGroup *group, Arena *arena);
bool process_group_start(ProcessGroup *group, const Launch *launch);

/* Waits for every process.  `deadline` is a time of seconds_now, or INFINITY. */
Ending process_group_finish(ProcessGroup *group, double deadline, Capture *capture);

typedef struct {
	Ending ending;
	int status; /* as in Process */
} ProcessResult;

/* Runs one program on `input`, ignoring launch.streams.  False, with errno, if it cannot start. */
bool process_run(Launch launch, Str input, double deadline, Capture *capture,
		 ProcessResult *result);

void capture_release(Capture *capture);

/* On a clock that never steps. */
double seconds_now(void);

/*
 * Between these two calls SIGINT, SIGTERM and SIGHUP end only groups, so that the program can tidy
 * up; the second call then ends it.  Make the first before starting any thread.
 */
void interrupts_defer(void);
void interrupts_resume(void);
bool interrupt_is_pending(void);

/* The path of the running program, and that of another in the same folder.  nullptr, with errno. */
const char *own_program(Arena *arena);
const char *sibling_program(Arena *arena, const char *name);

/* Appends `word` so that a POSIX shell reads it back as one word. */
void put_shell_word(Buffer *out, Str word);

/* A script for `sh -c` that runs a user's command with a file as both $1 and standard input. */
char *script_on_file(Arena *arena, const char *command);

#endif
