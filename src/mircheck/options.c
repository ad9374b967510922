#include "src/mircheck/options.h"

#include <stdlib.h>

#include "mir/support/command_line.h"
#include "mir/support/diagnostics.h"
#include "mir/support/directive.h"
#include "mir/support/map.h"

enum { DEFAULT_DUMP_CONTEXT = 5 };

/* clang-format off */
#define OPTIONS(X) \
	X(PREFIX, "check-prefix", VALUE, "PREFIX", "read directives with this prefix, not CHECK") \
	X(PREFIXES, "check-prefixes", VALUE, "A,B", "the same, for several") \
	X(COMMENTS, "comment-prefixes", VALUE, "A,B", "comment markers, in place of COM,RUN") \
	X(INPUT, "input-file", VALUE, "FILE", "check this file, not standard input") \
	X(DEFINE, "D", ATTACHED, "NAME=VALUE", "define a variable; #NAME=EXPR for a number") \
	X(IMPLICIT_NOT, "implicit-check-not", VALUE, "PATTERN", "forbid this between all matches") \
	X(FULL_LINES, "match-full-lines", FLAG, nullptr, "a match must cover its whole line") \
	X(STRICT, "strict-whitespace", FLAG, nullptr, "match spaces and tabs exactly") \
	X(IGNORE_CASE, "ignore-case", FLAG, nullptr, "match either case") \
	X(SCOPE, "enable-var-scope", FLAG, nullptr, "forget variables without $ at each label") \
	X(EMPTY, "allow-empty", FLAG, nullptr, "accept empty input") \
	X(UNUSED, "allow-unused-prefixes", FLAG, nullptr, "accept a prefix that has no directive") \
	X(OVERLAP, "allow-deprecated-dag-overlap", FLAG, nullptr, "let DAG matches overlap") \
	X(NEAR_MISSES, "warn-near-misses", FLAG, nullptr, "warn about mistyped directives (default)") \
	X(DUMP, "dump-input", VALUE, "WHEN", "show the input: always, fail, never or help") \
	X(FILTER, "dump-input-filter", VALUE, "LINES", "all, annotation-full, annotation or error") \
	X(CONTEXT, "dump-input-context", VALUE, "N", "lines shown around those (default 5)") \
	X(VERBOSE, "v", FLAG, nullptr, "also report good matches") \
	X(VERY_VERBOSE, "vv", FLAG, nullptr, "also report absent NOT patterns and skipped overlaps") \
	X(COLOUR, "color", FLAG, nullptr, "use colour (default on a terminal)") \
	X(HELP, "help", FLAG, nullptr, "print this list") \
	X(SHORT_HELP, "h", FLAG, nullptr, nullptr) \
	X(VERSION, "version", FLAG, nullptr, "print the version")
/* clang-format on */

typedef enum { OPTIONS(OPTION_ENUMERATOR) OPT_COUNT } OptionId;

static const OptionSpec specs[] = { OPTIONS(OPTION_SPEC) };

typedef struct {
	Arena *arena;
	CommandLine line;
	Options options;
	bool given[OPT_COUNT];
} Reader;

const Executable this_executable = { "mircheck", STATUS_BAD_CHECKS };

/* Keeps empty items, so that they are refused. */
static void push_list(Arena *arena, StrList *list, const char *items)
{
	for (const char *comma; (comma = strchr(items, ',')); items = comma + 1)
		vector_push(arena, list, str_between(items, comma));
	vector_push(arena, list, str_of(items));
}

/* The position of the argument's value in the comma-separated `choices`. */
static unsigned choose(const CommandLine *line, const Argument *argument, const char *choices)
{
	Str rest = str_of(choices);

	for (unsigned index = 0; rest.size; index++)
		if (str_equal(str_trim(str_split(&rest, ',')), str_of(argument->value)))
			return index;
	command_line_fail(line, "-%s takes one of %s; not '%s'", specs[argument->option].name,
			  choices, argument->value);
}

static bool *flag_of(Options *options, OptionId id)
{
	bool *const flags[OPT_COUNT] = {
		[OPT_FULL_LINES] = &options->match_full_lines,
		[OPT_STRICT] = &options->strict_whitespace,
		[OPT_IGNORE_CASE] = &options->ignore_case,
		[OPT_SCOPE] = &options->scope_variables,
		[OPT_EMPTY] = &options->allow_empty,
		[OPT_UNUSED] = &options->allow_unused_prefixes,
		[OPT_OVERLAP] = &options->allow_dag_overlap,
		[OPT_NEAR_MISSES] = &options->warn_near_misses,
		[OPT_COLOUR] = &options->colour,
	};

	return flags[id];
}

static void apply(Reader *reader, const Argument *argument)
{
	const CommandLine *line = &reader->line;
	Options *options = &reader->options;
	const char *value = argument->value;

	switch (argument->option) {
	case OPT_PREFIX:
		vector_push(reader->arena, &options->prefixes, str_of(value));
		break;
	case OPT_PREFIXES:
		push_list(reader->arena, &options->prefixes, value);
		break;
	case OPT_COMMENTS:
		push_list(reader->arena, &options->comment_prefixes, value);
		break;
	case OPT_INPUT:
		options->input_path = value;
		break;
	case OPT_DEFINE:
		if (value[0] == '-')
			command_line_fail(line, "-D needs a value");
		vector_push(reader->arena, &options->definitions, str_of(value));
		break;
	case OPT_IMPLICIT_NOT:
		vector_push(reader->arena, &options->implicit_nots, str_of(value));
		break;
	case OPT_DUMP: {
		const DumpMode mode = choose(line, argument, "never, fail, always, help");

		options->dump = MAX(options->dump, mode);
		break;
	}
	case OPT_FILTER: {
		const DumpFilter filter =
			choose(line, argument, "error, annotation, annotation-full, all");

		options->dump_filter = MAX(options->dump_filter, filter);
		break;
	}
	case OPT_CONTEXT: {
		const uint32_t context = (uint32_t)command_line_number(line, argument, UINT32_MAX);

		options->dump_context = MAX(options->dump_context, context);
		break;
	}
	case OPT_VERBOSE:
	case OPT_VERY_VERBOSE:
		if (argument->enabled)
			options->verbosity =
				MAX(options->verbosity, argument->option == OPT_VERBOSE ? 1U : 2U);
		break;
	case OPT_HELP:
	case OPT_SHORT_HELP:
		command_line_print_help(line, "[options] CHECK-FILE < INPUT");
	case OPT_VERSION:
		exit_with_version();
	default:
		*flag_of(options, argument->option) = argument->enabled;
	}
}

static void read_words(Reader *reader, char *const *words)
{
	Argument argument;

	reader->line = (CommandLine){ STATUS_MISMATCHED, specs, OPT_COUNT, words, false };
	while (command_line_next(&reader->line, &argument)) {
		if (argument.option != ARGUMENT_OPERAND) {
			apply(reader, &argument);
			reader->given[argument.option] = true;
		} else if (reader->options.check_path) {
			command_line_fail(&reader->line, "more than one check file: '%s' and '%s'",
					  reader->options.check_path, argument.value);
		} else {
			reader->options.check_path = argument.value;
		}
	}
}

/* Splits at white space, minding quotes and backslashes. */
static char *const *split_words(Arena *arena, const char *text)
{
	static const char blanks[] = " \t\r\n";
	VECTOR(char *) words = {};
	char *out = arena_allocate(arena, strlen(text) + 1);

	while (*text) {
		if (strchr(blanks, *text)) {
			text++;
			continue;
		}
		vector_push(arena, &words, out);
		for (char quote = 0; *text && (quote || !strchr(blanks, *text)); text++) {
			if (*text == '\\' && text[1])
				*out++ = *++text;
			else if (quote ? *text == quote : *text == '"' || *text == '\'')
				quote = quote ? '\0' : *text;
			else
				*out++ = *text;
		}
		*out++ = '\0';
	}
	vector_push(arena, &words, nullptr);
	return words.items;
}

static void validate_prefixes(Arena *arena, Map *seen, const StrList *prefixes)
{
	for_each (prefix, prefixes) {
		if (!prefix->size || leading_prefix_word(*prefix).size < prefix->size)
			give_up("the prefix '%.*s' is not made of letters, digits, '-' and '_'",
				STR_ARG(*prefix));
		if ((*map_slot(arena, seen, *prefix))++)
			give_up("'%.*s' occurs twice among the check and comment prefixes",
				STR_ARG(*prefix));
	}
}

static void fill_defaults(Reader *reader)
{
	Options *options = &reader->options;

	options->prefixes_given = options->prefixes.count;
	if (!options->prefixes.count)
		vector_push(reader->arena, &options->prefixes, STR("CHECK"));
	if (!options->comment_prefixes.count)
		options->comment_prefixes = default_comment_prefixes(reader->arena);
	if (!reader->given[OPT_DUMP])
		options->dump = DUMP_FAIL;
	if (!reader->given[OPT_FILTER] && options->dump == DUMP_ALWAYS)
		options->dump_filter = FILTER_ALL;
	if (!reader->given[OPT_CONTEXT])
		options->dump_context = DEFAULT_DUMP_CONTEXT;
	if (!reader->given[OPT_COLOUR])
		options->colour = stderr_wants_colour();
}

Options options_read(Arena *arena, char *const *arguments)
{
	Reader reader = { .arena = arena,
			  .options = { .input_path = "-", .warn_near_misses = true } };
	const char *from_environment = getenv("FILECHECK_OPTS");
	Map seen = {};

	if (from_environment)
		read_words(&reader, split_words(arena, from_environment));
	read_words(&reader, arguments);
	fill_defaults(&reader);
	validate_prefixes(arena, &seen, &reader.options.prefixes);
	validate_prefixes(arena, &seen, &reader.options.comment_prefixes);
	return reader.options;
}
