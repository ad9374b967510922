#include "src/mirtest/invocation.h"

#include <glob.h>
#include <unistd.h>

typedef VECTOR(char *) Strings;

bool stands_in_for_llc(const Shell *shell, const Command *command)
{
	return command->tool == TOOL_LLC && !shell->test->options->llc;
}

const char *shell_path(const Shell *shell, Str path)
{
	if (str_starts_with(path, STR("/")))
		return path.data;
	return arena_format(&shell->test->arena, "%s/%s", shell->directory, path.data).data;
}

static const char *program_of(const Shell *shell, const Command *command)
{
	const Options *options = shell->test->options;

	switch (command->tool) {
	case TOOL_LLC:
		return options->llc ? options->llc : options->mirrun;
	case TOOL_MIRRUN:
		return options->mirrun;
	case TOOL_CHECKER:
		return options->mircheck;
	case TOOL_COUNT:
		return options->mirtest;
	case TOOL_NOTHING:
		return "true";
	default:
		return command->words.items[0].text.data;
	}
}

/* A pattern that matches no file stays as written. */
static void add_matches(const Shell *shell, const Word *word, Strings *arguments)
{
	Arena *arena = &shell->test->arena;
	Buffer pattern = {};
	glob_t matches;

	if (word->glob[0] != '/') {
		for (const char *c = shell->directory; *c; c++)
			put_format(&pattern, *c == '/' ? "%c" : "\\%c", *c);
		put_char(&pattern, '/');
	}
	put_format(&pattern, "%s", word->glob);
	if (glob(pattern.data, 0, nullptr, &matches) != 0)
		vector_push(arena, arguments, (char *)word->text.data);
	for (size_t i = 0; i < matches.gl_pathc; i++)
		vector_push(arena, arguments,
			    (char *)arena_copy(arena, str_of(matches.gl_pathv[i])).data);
	globfree(&matches);
	buffer_release(&pattern);
}

static char *const *make_arguments(const Shell *shell, const Command *command)
{
	Arena *arena = &shell->test->arena;
	Strings arguments = {};

	vector_push(arena, &arguments, (char *)program_of(shell, command));
	if (command->tool == TOOL_COUNT)
		vector_push(arena, &arguments, "-count");
	for (uint32_t i = 1; i < command->words.count; i++)
		if (command->words.items[i].glob)
			add_matches(shell, &command->words.items[i], &arguments);
		else
			vector_push(arena, &arguments, (char *)command->words.items[i].text.data);
	vector_push(arena, &arguments, nullptr);
	return arguments.items;
}

static void apply_setting(Arena *arena, Strings *environment, const char *setting)
{
	const size_t name_size = strcspn(setting, "=");

	for (uint32_t i = environment->count; i--;)
		if (strncmp(environment->items[i], setting, name_size) == 0 &&
		    environment->items[i][name_size] == '=')
			vector_remove(environment, i);
	if (setting[name_size])
		vector_push(arena, environment, (char *)setting);
}

static char *const *make_environment(const Shell *shell, const Command *command)
{
	Arena *arena = &shell->test->arena;
	Strings environment = {};

	for (char **setting = environ; *setting; setting++)
		vector_push(arena, &environment, *setting);
	apply_setting(arena, &environment,
		      arena_format(arena, "TMPDIR=%s", shell->test->folder).data);
	if (stands_in_for_llc(shell, command))
		apply_setting(
			arena, &environment,
			arena_format(arena, "MIRRUN_UNSUPPORTED_STATUS=%d", UNSUPPORTED_STATUS)
				.data);
	for_each (setting, &shell->exports)
		apply_setting(arena, &environment, setting->data);
	for_each (setting, &command->settings)
		apply_setting(arena, &environment, setting->data);
	vector_push(arena, &environment, nullptr);
	return environment.items;
}

Launch invocation_make(const Shell *shell, const Command *command)
{
	return (Launch){ .program = program_of(shell, command),
			 .arguments = make_arguments(shell, command),
			 .environment = make_environment(shell, command),
			 .directory = shell->directory };
}

static void describe_settings(const StrList *settings, Buffer *out)
{
	for_each (setting, settings) {
		put_text(out, strchr(setting->data, '=') ? "env " : "env -u ");
		put_shell_word(out, *setting);
		put_char(out, ' ');
	}
}

static void describe_redirect(const Redirect *redirect, Buffer *out)
{
	static const char signs[][4] = { [REDIRECT_READ] = "< ",
					 [REDIRECT_WRITE] = "> ",
					 [REDIRECT_APPEND] = ">> ",
					 [REDIRECT_COPY] = ">&" };

	put_char(out, ' ');
	if (redirect->stream != (redirect->kind != REDIRECT_READ))
		put_signed(out, redirect->stream);
	put_text(out, signs[redirect->kind]);
	if (redirect->kind == REDIRECT_COPY)
		put_signed(out, redirect->copied);
	else
		put_shell_word(out, redirect->path);
}

void invocation_describe(const Shell *shell, const Command *command, const Launch *launch,
			 Buffer *out)
{
	describe_settings(&shell->exports, out);
	describe_settings(&command->settings, out);
	for (char *const *argument = launch->arguments; *argument; argument++) {
		if (argument != launch->arguments)
			put_char(out, ' ');
		put_shell_word(out, str_of(*argument));
	}
	for_each (redirect, &command->redirects)
		describe_redirect(redirect, out);
}
