#include "src/mirtest/options.h"

#include <errno.h>
#include <limits.h>
#include <stdlib.h>
#include <unistd.h>

#include "mir/support/command_line.h"
#include "mir/support/parallel.h"
#include "mir/support/process.h"

enum { DEFAULT_TIMEOUT = 60, WORKER_LIMIT = 1024 };

/* clang-format off */
#define OPTIONS(X) \
	X(UPDATE, "update", FLAG, nullptr, "write or refresh the CHECK lines of the tests") \
	X(VALIDATE, "validate", FLAG, nullptr, "with -update, refuse miscompiled output (default)") \
	X(LINT, "lint", FLAG, nullptr, "look for checks that test nothing") \
	X(LIST, "show-tests", FLAG, nullptr, "list the tests and run none") \
	X(LLC, "llc", VALUE, "PROGRAM", "what llc means in a RUN line (default mirrun)") \
	X(FEATURE, "feature", VALUE, "NAME", "make NAME true in REQUIRES and the like") \
	X(FILTER, "filter", VALUE, "REGEX", "take only the tests whose path matches") \
	X(FILTER_OUT, "filter-out", VALUE, "REGEX", "leave out the tests whose path matches") \
	X(SHARD_COUNT, "num-shards", VALUE, "M", "deal the tests into M shards") \
	X(SHARD, "run-shard", VALUE, "N", "take shard N, from 1 to M") \
	X(WORKERS, "j", ATTACHED, "N", "tests at a time (default one per core)") \
	X(TIMEOUT, "timeout", VALUE, "SECONDS", "limit for each test (default 60; 0 for none)") \
	X(JUNIT, "xunit-xml-output", VALUE, "FILE", "also write the results as JUnit XML") \
	X(ALL, "v", FLAG, nullptr, "also print a line for each test that passes") \
	X(QUIET, "q", FLAG, nullptr, "print only failures and the summary") \
	X(LINES, "count", VALUE, "N", "succeed if standard input has N lines") \
	X(HELP, "help", FLAG, nullptr, "print this list") \
	X(SHORT_HELP, "h", FLAG, nullptr, nullptr) \
	X(VERSION, "version", FLAG, nullptr, "print the version")
/* clang-format on */

typedef enum { OPTIONS(OPTION_ENUMERATOR) } OptionId;

static const OptionSpec specs[] = { OPTIONS(OPTION_SPEC) };

const Executable this_executable = { "mirtest", STATUS_USAGE };

static void set_mode(Options *options, Mode mode, const Argument *argument)
{
	if (!argument->enabled)
		return;
	if (options->mode != MODE_RUN && options->mode != mode)
		give_up("-update, -lint, -show-tests and -count exclude one another");
	options->mode = mode;
}

/* Tests run in folders of their own, where a relative path would name nothing. */
static const char *anchored(Arena *arena, const char *program)
{
	char folder[PATH_MAX];

	if (!strchr(program, '/') || program[0] == '/' || !getcwd(folder, sizeof folder))
		return program;
	return arena_format(arena, "%s/%s", folder, program).data;
}

static void apply(Arena *arena, const CommandLine *line, const Argument *argument, Options *options)
{
	switch ((OptionId)argument->option) {
	case OPT_UPDATE:
		set_mode(options, MODE_UPDATE, argument);
		break;
	case OPT_VALIDATE:
		options->validates = argument->enabled;
		break;
	case OPT_LINT:
		set_mode(options, MODE_LINT, argument);
		break;
	case OPT_LIST:
		set_mode(options, MODE_LIST, argument);
		break;
	case OPT_LINES:
		set_mode(options, MODE_COUNT, argument);
		options->line_count = command_line_number(line, argument, UINT32_MAX);
		break;
	case OPT_LLC:
		options->llc = anchored(arena, argument->value);
		break;
	case OPT_FEATURE:
		vector_push(arena, &options->features, str_of(argument->value));
		break;
	case OPT_FILTER:
		options->filter = argument->value;
		break;
	case OPT_FILTER_OUT:
		options->filter_out = argument->value;
		break;
	case OPT_SHARD_COUNT:
		options->shard_count = (unsigned)command_line_number(line, argument, UINT_MAX);
		break;
	case OPT_SHARD:
		options->shard = (unsigned)command_line_number(line, argument, UINT_MAX);
		break;
	case OPT_WORKERS:
		options->workers = (unsigned)command_line_number(line, argument, WORKER_LIMIT);
		break;
	case OPT_TIMEOUT:
		options->timeout = (unsigned)command_line_number(line, argument, UINT_MAX);
		break;
	case OPT_JUNIT:
		options->junit_path = argument->value;
		break;
	case OPT_ALL:
		options->show_all = argument->enabled;
		break;
	case OPT_QUIET:
		options->quiet = argument->enabled;
		break;
	case OPT_HELP:
	case OPT_SHORT_HELP:
		command_line_print_help(line, "[options] PATH...");
	case OPT_VERSION:
		exit_with_version();
	}
}

static void complete(Arena *arena, Options *options)
{
	if (!options->paths.count && options->mode != MODE_COUNT)
		give_up("no test file or folder was named; see -help");
	if (!options->shard && !options->shard_count)
		options->shard = options->shard_count = 1;
	if (!options->shard || options->shard > options->shard_count)
		give_up("-run-shard=N needs -num-shards=M, with N from 1 to M");
	if (!options->workers)
		options->workers = core_count();
	options->mirtest = own_program(arena);
	options->mirrun = sibling_program(arena, "mirrun");
	options->mircheck = sibling_program(arena, "mircheck");
	if (!options->mirtest)
		give_up("cannot find its own folder: %s", strerror(errno));
	vector_push(arena, &options->features, STR("true"));
	vector_push(arena, &options->features, STR("amdgpu-registered-target"));
	vector_push(arena, &options->features, STR("system-linux"));
	if (!options->llc)
		vector_push(arena, &options->features, STR("mirrun"));
}

Options options_read(Arena *arena, char *const *arguments)
{
	CommandLine line = { STATUS_USAGE, specs, COUNT_OF(specs), arguments, false };
	Options options = { .timeout = DEFAULT_TIMEOUT, .validates = true };

	for (Argument argument; command_line_next(&line, &argument);)
		if (argument.option == ARGUMENT_OPERAND)
			vector_push(arena, &options.paths, str_of(argument.value));
		else
			apply(arena, &line, &argument, &options);
	complete(arena, &options);
	return options;
}
