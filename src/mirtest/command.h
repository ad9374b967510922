/* The shell language of RUN lines, which is that of lit's own shell. */
#ifndef MIRTEST_COMMAND_H
#define MIRTEST_COMMAND_H

#include "src/mirtest/test.h"

typedef struct {
	Str text;	  /* also a C string */
	const char *glob; /* the pattern, if it has an unquoted `*` or `?` */
} Word;

typedef VECTOR(Word) WordList;

typedef enum { REDIRECT_READ, REDIRECT_WRITE, REDIRECT_APPEND, REDIRECT_COPY } RedirectKind;

typedef struct {
	RedirectKind kind;
	int stream;
	int copied; /* the stream after `>&` */
	Str path;
} Redirect;

typedef enum {
	TOOL_OTHER,
	TOOL_LLC,
	TOOL_MIRRUN,
	TOOL_CHECKER,
	TOOL_COUNT,
	TOOL_NOTHING,
	TOOL_CD,
	TOOL_EXPORT,
} Tool;

/* What each `not` before a command asks of it. */
typedef enum { EXPECT_FAILURE, EXPECT_CRASH } Expectation;

typedef struct {
	Tool tool;
	WordList words;	  /* without the `not` and `env` in front */
	StrList settings; /* from `env`: NAME=VALUE, or NAME to unset it */
	VECTOR(Expectation) negations;
	VECTOR(Redirect) redirects;
} Command;

typedef enum { JOIN_ALWAYS, JOIN_ON_SUCCESS, JOIN_ON_FAILURE } Join;

typedef struct {
	Join join; /* to what comes before it */
	VECTOR(Command) commands;
} Pipeline;

typedef struct {
	Loc loc;
	VECTOR(Pipeline) pipelines;
	bool uses_folder; /* names a file in the test's own folder */
} RunLine;

/* Fills a line of which only `loc` is set, or logs a fault and returns false. */
bool run_line_parse(Test *test, Str text, RunLine *line);

static inline bool command_runs_passes(const Command *command)
{
	return command->tool == TOOL_LLC || command->tool == TOOL_MIRRUN;
}

/* A copy whose commands can be replaced.  They share their words with the original's. */
RunLine run_line_copy(Arena *arena, const RunLine *line);

#endif
