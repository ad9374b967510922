#include "mir/text/target_flags.h"

#include <stdio.h>

#include "mir/support/process.h"

bool target_flags_add(TargetFlags *flags, Arena *arena, Str option, Str value)
{
	if (str_equal(option, STR("mtriple")))
		flags->triple = value;
	else if (str_equal(option, STR("mcpu")))
		flags->processor = value;
	else if (str_equal(option, STR("mattr")))
		flags->features = flags->features.size
					  ? arena_format(arena, "%.*s,%.*s",
							 STR_ARG(flags->features), STR_ARG(value))
					  : value;
	else if (str_equal(option, STR("march")))
		flags->architecture = value;
	else
		return false;
	return true;
}

Str target_flags_foreign_target(const TargetFlags *flags)
{
	const Str target = flags->architecture.size ? flags->architecture : flags->triple;

	return target.size && !triple_is_amdgcn(target) ? target : STR("");
}

const char *target_flags_misspelling(const TargetFlags *flags, Arena *arena)
{
	Processor processor;

	if (flags->processor.size && !processor_find(flags->processor, &processor))
		return arena_format(arena, "unknown processor '%.*s'; did you mean '%.*s'?",
				    STR_ARG(flags->processor),
				    STR_ARG(processor_nearest(flags->processor)))
			.data;
	return nullptr;
}

void target_flags_warn(const TargetFlags *flags, const char *program)
{
	for (Str rest = flags->features; rest.size;) {
		const Str feature = first_unknown_feature(str_split(&rest, ','));

		if (feature.size)
			fprintf(stderr,
				"%s: warning: ignoring the unknown feature '%.*s'; did you mean "
				"'%.*s'?\n",
				program, STR_ARG(feature), STR_ARG(feature_nearest(feature)));
	}
}

static Str next_word(Str *rest)
{
	const char *at = rest->data, *end = str_end(*rest);

	while (at < end && strchr(" \t=\"'\\", *at))
		at++;

	const char *start = at;

	while (at < end && !strchr(" \t=\"'\\", *at))
		at++;
	*rest = str_between(at, end);
	return str_between(start, at);
}

static void take_flags(TargetFlags *flags, Arena *arena, Str command)
{
	for (Str word; (word = next_word(&command)).size;) {
		Str rest = command;

		if (!str_consume(&word, STR("-")))
			continue;
		str_consume(&word, STR("-"));
		if (target_flags_add(flags, arena, word, next_word(&rest)))
			command = rest;
	}
}

static void put_flag(Buffer *out, const char *option, Str value)
{
	if (!value.size)
		return;
	put_format(out, " -%s=", option);
	put_shell_word(out, value);
}

void put_target_flags(Buffer *out, const TargetFlags *flags)
{
	put_flag(out, "mtriple", flags->triple);
	put_flag(out, "march", flags->architecture);
	put_flag(out, "mcpu", flags->processor);
	put_flag(out, "mattr", flags->features);
}

static void announce(const TargetFlags *flags, Diagnostics *diagnostics, Loc loc)
{
	Buffer text = {};

	put_target_flags(&text, flags);
	diagnose(diagnostics, SEVERITY_NOTE, loc, "taking%.*s from this RUN line", STR_ARG(text));
	diagnostics_flush(diagnostics);
	buffer_release(&text);
}

bool target_flags_from_run_line(TargetFlags *flags, Arena *arena, Diagnostics *diagnostics)
{
	Str rest = diagnostics->source->text;
	bool in_first_command = true;
	Loc loc = 0;

	for (const char *run; (run = str_find(rest, STR("RUN:")));) {
		rest = str_between(run, str_end(rest));

		Str line = str_trim(str_split(&rest, '\n'));
		const bool continues = str_ends_with(line, STR("\\"));
		const bool has_pipe = str_find(line, STR("|"));

		if (target_flags_are_empty(flags))
			loc = source_loc(diagnostics->source, run);
		if (in_first_command)
			take_flags(flags, arena, str_split(&line, '|'));
		in_first_command = !continues || (in_first_command && !has_pipe);
		if (!continues && !target_flags_are_empty(flags))
			break;
	}
	if (target_flags_are_empty(flags))
		return false;
	announce(flags, diagnostics, loc);
	return true;
}
