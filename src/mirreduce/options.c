#include "src/mirreduce/options.h"

#include <limits.h>
#include <stdlib.h>
#include <sys/stat.h>

#include "mir/support/command_line.h"
#include "mir/support/process.h"
#include "mir/text/target_flags.h"

enum { DEFAULT_TIMEOUT = 60 };

/* clang-format off */
#define OPTIONS(X) \
	X(TEST, "test", VALUE, "COMMAND", "keep what makes COMMAND succeed on the file $1") \
	X(CRASHES, "crashes", VALUE, "PROGRAM", "keep what crashes PROGRAM in the same way") \
	X(DIFFERS, "differs-from", VALUE, "PROGRAM", "keep what PROGRAM and mirrun print differently") \
	X(MISCOMPILED, "miscompiled-by", VALUE, "PROGRAM", "keep what PROGRAM changes the meaning of") \
	X(RULE, "rule", VALUE, "NAME", "keep what makes this rule of mirrun apply") \
	X(OUTPUT, "o", VALUE, "FILE", "write here, not to stdout") \
	X(RUN_PASS, "run-pass", VALUE, "PASS,...", "the passes that the programs run") \
	X(PASSES, "passes", VALUE, "PASS,...", "the same, for llc's new pass manager") \
	X(TRIPLE, "mtriple", VALUE, "TRIPLE", "the target, such as amdgcn-amd-amdhsa") \
	X(ARCHITECTURE, "march", VALUE, "amdgcn", "the target, without an operating system") \
	X(PROCESSOR, "mcpu", VALUE, "NAME", "the processor, such as gfx90a") \
	X(FEATURES, "mattr", VALUE, "+A,-B", "turn features on or off") \
	X(VERIFY_EACH, "verify-machineinstrs", FLAG, nullptr, "have the programs verify after each pass") \
	X(FLAG, "flag", VALUE, "OPTION", "give the programs this option too") \
	X(NO_VERIFY, "no-verify", FLAG, nullptr, "also try candidates that the verifier only warns of") \
	X(TIMEOUT, "timeout", VALUE, "SECONDS", "limit for each run (default 60; 0 for none)") \
	X(QUIET, "q", FLAG, nullptr, "show no progress") \
	X(HELP, "help", FLAG, nullptr, "print this list") \
	X(SHORT_HELP, "h", FLAG, nullptr, nullptr) \
	X(VERSION, "version", FLAG, nullptr, "print the version")
/* clang-format on */

typedef enum { OPTIONS(OPTION_ENUMERATOR) } OptionId;

static const OptionSpec specs[] = { OPTIONS(OPTION_SPEC) };

const Executable this_executable = { "mirreduce", 1 };

static void set_interest(Options *options, Interest interest, const Argument *argument)
{
	if (options->interest)
		give_up("-test, -crashes, -differs-from, -miscompiled-by and -rule exclude one "
			"another");
	if (!argument->value[0])
		give_up("-%s has an empty value", specs[argument->option].name);
	options->interest = interest;
	options->subject = argument->value;
}

static void apply(Options *options, const CommandLine *line, const Argument *argument)
{
	const char *name = specs[argument->option].name;
	Arena *arena = &options->arena;

	switch ((OptionId)argument->option) {
	case OPT_TEST:
		set_interest(options, INTEREST_TEST, argument);
		break;
	case OPT_CRASHES:
		set_interest(options, INTEREST_CRASH, argument);
		break;
	case OPT_DIFFERS:
		set_interest(options, INTEREST_DIFFERENCE, argument);
		break;
	case OPT_MISCOMPILED:
		set_interest(options, INTEREST_MISCOMPILE, argument);
		break;
	case OPT_RULE:
		set_interest(options, INTEREST_RULE, argument);
		break;
	case OPT_OUTPUT:
		options->output = argument->value;
		break;
	case OPT_RUN_PASS:
	case OPT_PASSES:
		options->names_passes = true;
		vector_push(arena, &options->flags,
			    arena_format(arena, "-%s=%s", name, argument->value));
		break;
	case OPT_TRIPLE:
	case OPT_ARCHITECTURE:
	case OPT_PROCESSOR:
	case OPT_FEATURES:
		target_flags_add(&options->load.target, arena, str_of(name),
				 str_of(argument->value));
		break;
	case OPT_VERIFY_EACH:
		options->verify_each = argument->enabled;
		break;
	case OPT_FLAG:
		vector_push(arena, &options->flags, str_of(argument->value));
		break;
	case OPT_NO_VERIFY:
		options->lenient = argument->enabled;
		break;
	case OPT_TIMEOUT:
		options->timeout = (unsigned)command_line_number(line, argument, UINT_MAX);
		break;
	case OPT_QUIET:
		options->quiet = argument->enabled;
		break;
	case OPT_HELP:
	case OPT_SHORT_HELP:
		command_line_print_help(line, "[options] FILE");
	case OPT_VERSION:
		exit_with_version();
	}
}

void options_check_target(Options *options)
{
	const Str foreign = target_flags_foreign_target(&options->load.target);
	const char *misspelling = target_flags_misspelling(&options->load.target, &options->arena);

	if (foreign.size)
		give_up("the target '%.*s' is not amdgcn", STR_ARG(foreign));
	if (misspelling)
		give_up("%s", misspelling);
	target_flags_warn(&options->load.target, "mirreduce");
}

static bool would_replace_input(const Options *options)
{
	const char *input = strcmp(options->input, "-") == 0 ? "/dev/stdin" : options->input;
	struct stat read, written;

	return stat(input, &read) == 0 && stat(options->output, &written) == 0 &&
	       read.st_dev == written.st_dev && read.st_ino == written.st_ino;
}

static void check(Options *options)
{
	for_each (flag, &options->flags)
		if (memchr(flag->data, '\n', flag->size))
			give_up("an option holds a line break, which a RUN line cannot");
	if (!options->input)
		give_up("no input file was named; see -help");
	if (!options->interest)
		give_up("say what to keep with -test, -crashes, -differs-from, -miscompiled-by or "
			"-rule");
	if (options->interest != INTEREST_TEST && !options->names_passes)
		give_up("name the passes to run with -run-pass");
	if (would_replace_input(options))
		give_up("-o names the input, %s, which is never changed", options->input);
	options_check_target(options);
}

void options_read(Options *options, char *const *arguments)
{
	CommandLine line = { 1, specs, COUNT_OF(specs), arguments, false };

	*options = (Options){ .output = "-", .timeout = DEFAULT_TIMEOUT };
	for (Argument argument; command_line_next(&line, &argument);)
		if (argument.option != ARGUMENT_OPERAND)
			apply(options, &line, &argument);
		else if (options->input)
			give_up("expected one input file, but found '%s' and '%s'", options->input,
				argument.value);
		else
			options->input = argument.value;
	check(options);
}

void put_flags(Buffer *out, const Options *options)
{
	put_target_flags(out, &options->load.target);
	for_each (flag, &options->flags) {
		put_char(out, ' ');
		put_shell_word(out, *flag);
	}
}
