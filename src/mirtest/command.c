#include "src/mirtest/command.h"

#include "src/mirtest/path_forms.h"

static const struct {
	char name[16];
	Tool tool;
} tools[] = {
	{ "llc", TOOL_LLC },	       { "llc-22", TOOL_LLC },
	{ "mirrun", TOOL_MIRRUN },     { "mircheck", TOOL_CHECKER },
	{ "FileCheck", TOOL_CHECKER }, { "FileCheck-22", TOOL_CHECKER },
	{ "count", TOOL_COUNT },       { "cd", TOOL_CD },
	{ "export", TOOL_EXPORT },     { ":", TOOL_NOTHING },
};

typedef struct {
	Test *test;
	RunLine *line;
	Str rest;
	Buffer text, pattern; /* of the word being read */
	bool has_wildcard;
} Reader;

static bool fail(Reader *reader, const char *fault)
{
	return test_error(reader->test, reader->line->loc, "%s", fault);
}

static bool accept(Reader *reader, const char *token)
{
	return str_consume(&reader->rest, str_of(token));
}

static bool next_is_among(const Reader *reader, const char *characters)
{
	return !reader->rest.size || strchr(characters, reader->rest.data[0]);
}

static void skip_blanks(Reader *reader)
{
	while (reader->rest.size && is_blank(reader->rest.data[0]))
		reader->rest = str_drop(reader->rest, 1);
}

/* Takes one character or one substitution. */
static void take(Reader *reader, bool quoted)
{
	Str text;

	if (consume_path_form(reader->test, &reader->rest, &text)) {
		quoted = true;
		reader->line->uses_folder |= str_starts_with(text, str_of(reader->test->folder));
	} else {
		text = (Str){ reader->rest.data, 1 };
		reader->rest = str_drop(reader->rest, 1);
	}
	put_str(&reader->text, text);
	for (size_t i = 0; i < text.size; i++) {
		if (quoted && text.data[i] != '/')
			put_char(&reader->pattern, '\\');
		put_char(&reader->pattern, text.data[i]);
		reader->has_wildcard |= !quoted && (text.data[i] == '*' || text.data[i] == '?');
	}
}

/* Within double quotes a backslash escapes only `"`, `$` and itself. */
static bool read_quoted(Reader *reader, const char *quote)
{
	while (!accept(reader, quote)) {
		const Str rest = reader->rest;

		if (!rest.size)
			return fail(reader, "a quotation mark in this command is never closed");
		if (*quote == '"' && rest.size > 1 && strchr("\"$\\", rest.data[1]))
			accept(reader, "\\");
		take(reader, true);
	}
	return true;
}

static bool read_word(Reader *reader, Word *word)
{
	Arena *arena = &reader->test->arena;
	const char *start = reader->rest.data;

	reader->text.size = reader->pattern.size = 0;
	reader->has_wildcard = false;
	while (!next_is_among(reader, " \t|&;<>")) {
		const char *quote = accept(reader, "'")	   ? "'"
				    : accept(reader, "\"") ? "\""
							   : nullptr;

		if (!quote)
			take(reader, reader->rest.size > 1 && accept(reader, "\\"));
		else if (!read_quoted(reader, quote))
			return false;
	}
	word->text = arena_copy(arena, buffer_text(&reader->text));
	word->glob = reader->has_wildcard ? arena_copy(arena, buffer_text(&reader->pattern)).data
					  : nullptr;
	return reader->rest.data > start ||
	       fail(reader, "a redirection in this command names no file");
}

static bool starts_redirect(Str text)
{
	if (text.size && (is_digit(text.data[0]) || str_starts_with(text, STR("&>"))))
		text = str_drop(text, 1);
	return str_starts_with(text, STR(">")) || str_starts_with(text, STR("<"));
}

/* redirect = [ digit | "&" ] ( "<" | ">" | ">>" | ">&" ) word */
static bool read_redirect(Reader *reader, Command *command)
{
	const bool numbered = is_digit(reader->rest.data[0]);
	Redirect redirect = { .stream = numbered ? reader->rest.data[0] - '0' : 1 };
	Word target;

	reader->rest = str_drop(reader->rest, numbered);

	bool both = accept(reader, "&");

	redirect.kind = accept(reader, ">>")   ? REDIRECT_APPEND
			: accept(reader, ">&") ? REDIRECT_COPY
			: accept(reader, ">")  ? REDIRECT_WRITE
					       : REDIRECT_READ;
	if (redirect.kind == REDIRECT_READ && accept(reader, "<") && !numbered)
		redirect.stream = 0;
	skip_blanks(reader);
	if (!read_word(reader, &target))
		return false;
	redirect.path = target.text;
	if (redirect.kind == REDIRECT_COPY && target.text.size == 1 &&
	    is_digit(*target.text.data)) {
		redirect.copied = *target.text.data - '0';
	} else if (redirect.kind == REDIRECT_COPY) {
		redirect.kind = REDIRECT_WRITE;
		both = true;
	}
	if (redirect.stream > 2 || redirect.copied > 2)
		return fail(reader, "only the streams 0, 1 and 2 can be redirected");
	vector_push(&reader->test->arena, &command->redirects, redirect);
	if (both)
		vector_push(&reader->test->arena, &command->redirects,
			    (Redirect){ .kind = REDIRECT_COPY, .stream = 2, .copied = 1 });
	return true;
}

/* The last word always stays, to be the program. */
static bool shift_if(WordList *words, const char *text)
{
	if (words->count < 2 || !str_equal(words->items[0].text, str_of(text)))
		return false;
	vector_remove(words, 0);
	return true;
}

static void shift_settings(Arena *arena, Command *command)
{
	WordList *words = &command->words;

	while (shift_if(words, "-u") ||
	       (words->count > 1 && strchr(words->items[0].text.data, '='))) {
		vector_push(arena, &command->settings, words->items[0].text);
		if (words->count > 1)
			vector_remove(words, 0);
	}
}

/* The real `env` is left to deal with its other options. */
static bool is_plain_env(const WordList *words)
{
	return words->count > 1 &&
	       (words->items[1].text.data[0] != '-' || str_equal(words->items[1].text, STR("-u")));
}

static void identify(Arena *arena, Command *command)
{
	WordList *words = &command->words;

	for (;;) {
		if (shift_if(words, "not") || shift_if(words, "not-22") || shift_if(words, "!"))
			vector_push(arena, &command->negations,
				    shift_if(words, "--crash") ? EXPECT_CRASH : EXPECT_FAILURE);
		else if (is_plain_env(words) && shift_if(words, "env"))
			shift_settings(arena, command);
		else
			break;
	}
	for (size_t i = 0; i < COUNT_OF(tools); i++)
		if (str_equal(words->items[0].text, str_of(tools[i].name)))
			command->tool = tools[i].tool;
}

/* command = { word | redirect } */
static bool read_command(Reader *reader, Command *command)
{
	for (;;) {
		Word word;

		skip_blanks(reader);
		if (starts_redirect(reader->rest)) {
			if (!read_redirect(reader, command))
				return false;
		} else if (next_is_among(reader, "|&;")) {
			break;
		} else if (read_word(reader, &word)) {
			vector_push(&reader->test->arena, &command->words, word);
		} else {
			return false;
		}
	}
	if (!command->words.count)
		return fail(reader, "a command is missing beside '|', '||', '&&' or ';'");
	identify(&reader->test->arena, command);
	return true;
}

/* pipeline = command { "|" command } */
static bool read_pipeline(Reader *reader, Join join)
{
	Pipeline pipeline = { .join = join };

	do {
		Command command = {};

		if (!read_command(reader, &command))
			return false;
		vector_push(&reader->test->arena, &pipeline.commands, command);
	} while (!str_starts_with(reader->rest, STR("||")) && accept(reader, "|"));
	for_each (command, &pipeline.commands)
		if ((command->tool == TOOL_CD || command->tool == TOOL_EXPORT) &&
		    (pipeline.commands.count > 1 || command->negations.count))
			return fail(
				reader,
				"'cd' and 'export' start no program, so they take no '|' or 'not'");
	vector_push(&reader->test->arena, &reader->line->pipelines, pipeline);
	return true;
}

/* line = [ pipeline { ( "&&" | "||" | ";" ) pipeline } ] */
static bool read_line(Reader *reader)
{
	for (Join join = JOIN_ALWAYS; reader->rest.size || join != JOIN_ALWAYS;) {
		if (!read_pipeline(reader, join))
			return false;
		if (accept(reader, "&&"))
			join = JOIN_ON_SUCCESS;
		else if (accept(reader, "||"))
			join = JOIN_ON_FAILURE;
		else if (accept(reader, ";") || !reader->rest.size)
			join = JOIN_ALWAYS;
		else
			return fail(reader, "a command cannot run in the background");
	}
	return true;
}

bool run_line_parse(Test *test, Str text, RunLine *line)
{
	Reader reader = { .test = test, .line = line, .rest = str_trim(text) };
	const bool parsed = read_line(&reader);

	buffer_release(&reader.text);
	buffer_release(&reader.pattern);
	return parsed;
}

RunLine run_line_copy(Arena *arena, const RunLine *line)
{
	RunLine copy = { .loc = line->loc, .uses_folder = line->uses_folder };

	for_each (pipeline, &line->pipelines) {
		vector_push(arena, &copy.pipelines, (Pipeline){ .join = pipeline->join });
		for_each (command, &pipeline->commands)
			vector_push(arena, &vector_last(&copy.pipelines).commands, *command);
	}
	return copy;
}
