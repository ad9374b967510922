#include "mir/support/command_line.h"

#include <inttypes.h>
#include <stdlib.h>
#include <strings.h>

#include "mir/support/nearest.h"

enum { HELP_COLUMN = 30 };

void command_line_fail(const CommandLine *line, const char *format, ...)
{
	va_list arguments;

	va_start(arguments);
	print_error_list(format, arguments);
	va_end(arguments);
	exit(line->failure_status);
}

/* `word` has lost its dashes. */
static Argument find_option(const CommandLine *line, const char *word)
{
	const Str name = { word, strcspn(word, "=") };
	Nearest nearest = { .wanted = name };

	for (size_t i = 0; i < line->spec_count; i++)
		if (str_equal(name, str_of(line->specs[i].name)))
			return (Argument){ (int)i, word[name.size] ? word + name.size + 1 : nullptr,
					   true };
	for (size_t i = 0; i < line->spec_count; i++) {
		const Str known = str_of(line->specs[i].name);

		if (line->specs[i].kind == OPTION_ATTACHED && str_starts_with(name, known))
			return (Argument){ (int)i, word + known.size, true };
		nearest_offer(&nearest, known);
	}
	command_line_fail(line, "unknown option '-%.*s'; did you mean '-%.*s'?", STR_ARG(name),
			  STR_ARG(nearest.best));
}

static bool read_boolean(const CommandLine *line, const char *name, const char *value)
{
	if (strcmp(value, "1") == 0 || strcasecmp(value, "true") == 0)
		return true;
	if (strcmp(value, "0") == 0 || strcasecmp(value, "false") == 0)
		return false;
	command_line_fail(line, "-%s takes true or false, not '%s'", name, value);
}

bool command_line_next(CommandLine *line, Argument *argument)
{
	if (*line->rest && !line->options_ended && strcmp(*line->rest, "--") == 0) {
		line->options_ended = true;
		line->rest++;
	}
	if (!*line->rest)
		return false;

	const char *word = *line->rest++;

	if (line->options_ended || word[0] != '-' || !word[1]) {
		*argument = (Argument){ ARGUMENT_OPERAND, word, true };
		return true;
	}
	*argument = find_option(line, word + (word[1] == '-' ? 2 : 1));

	const OptionSpec *spec = &line->specs[argument->option];

	if (spec->kind == OPTION_FLAG && argument->value)
		argument->enabled = read_boolean(line, spec->name, argument->value);
	if ((spec->kind == OPTION_VALUE || spec->kind == OPTION_ATTACHED) && !argument->value) {
		if (!*line->rest)
			command_line_fail(line, "-%s needs a value", spec->name);
		argument->value = *line->rest++;
	}
	return true;
}

uint64_t command_line_number(const CommandLine *line, const Argument *argument, uint64_t limit)
{
	uint64_t number;

	if (!str_to_unsigned(str_of(argument->value), &number) || number > limit)
		command_line_fail(line, "-%s takes a number from 0 to %" PRIu64 ", not '%s'",
				  line->specs[argument->option].name, limit, argument->value);
	return number;
}

static void list_options(const CommandLine *line, Buffer *out)
{
	for (const OptionSpec *spec = line->specs; spec < line->specs + line->spec_count; spec++) {
		const size_t start = out->size;

		if (!spec->help)
			continue;
		put_format(out, "  -%s", spec->name);
		if (spec->kind != OPTION_FLAG)
			put_format(out, spec->kind == OPTION_OPTIONAL ? "[=%s]" : "=%s",
				   spec->value_name);
		put_repeated(out, ' ', HELP_COLUMN - MIN(out->size - start, HELP_COLUMN - 2));
		put_format(out, "%s\n", spec->help);
	}
}

void command_line_print_help(const CommandLine *line, const char *usage)
{
	Buffer help = {};

	put_format(&help, "usage: %s %s\n\n", this_executable.name, usage);
	list_options(line, &help);
	exit_with_answer(&help);
}
