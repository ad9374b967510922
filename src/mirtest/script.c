#include "src/mirtest/script.h"

#include "src/mirtest/condition.h"
#include "src/mirtest/substitute.h"

/* Keywords are tried in this order, so REDEFINE must come before DEFINE. */
typedef enum {
	KEYWORD_RUN,
	KEYWORD_REDEFINE,
	KEYWORD_DEFINE,
	KEYWORD_REQUIRES,
	KEYWORD_UNSUPPORTED,
	KEYWORD_XFAIL,
	KEYWORD_RETRIES,
	KEYWORD_COUNT,
} Keyword;

static const char keywords[KEYWORD_COUNT][16] = {
	"RUN", "REDEFINE", "DEFINE", "REQUIRES", "UNSUPPORTED", "XFAIL", "ALLOW_RETRIES",
};

/* A keyword's text, gathered over the lines that a backslash joins. */
typedef struct {
	Keyword keyword;
	Loc loc;
	Buffer text;
	bool continues;
} Statement;

typedef struct {
	Test *test;
	Script *script;
	Definitions definitions;
	Statement statement;
} Reader;

/* The keyword that ends `text`, or KEYWORD_COUNT.  As in lit, it need not start a word. */
static Keyword keyword_ending(Str text)
{
	Keyword keyword = KEYWORD_RUN;

	while (keyword < KEYWORD_COUNT && !str_ends_with(text, str_of(keywords[keyword])))
		keyword++;
	return keyword;
}

bool is_script_keyword(Str word)
{
	return keyword_ending(word) != KEYWORD_COUNT;
}

/* Finds the line's first keyword, and leaves what follows its colon. */
static Keyword consume_keyword(Str *line)
{
	for (Str rest = *line; memchr(rest.data, ':', rest.size);) {
		const Str before = str_split(&rest, ':');
		const bool in_capitals =
			before.size && is_letter(str_end(before)[-1]) && str_end(before)[-1] <= 'Z';

		if (in_capitals && is_script_keyword(before)) {
			*line = rest;
			return keyword_ending(before);
		}
	}
	return KEYWORD_COUNT;
}

static bool read_condition(Reader *reader, Str text)
{
	const Statement *statement = &reader->statement;
	Script *script = reader->script;
	bool holds = true;

	if (!str_equal(text, STR("*")) &&
	    !condition_evaluate(reader->test, statement->loc, text, &holds))
		return false;
	if (statement->keyword == KEYWORD_XFAIL) {
		script->expected_to_fail |= holds;
	} else if (holds != (statement->keyword == KEYWORD_REQUIRES) && !script->exclusion.size) {
		script->exclusion = arena_format(
			&reader->test->arena, "%s '%.*s'",
			holds ? "the test is ruled out by" : "the test requires", STR_ARG(text));
		script->exclusion_loc = statement->loc;
	}
	return true;
}

static bool read_conditions(Reader *reader, Str list)
{
	while (list.size) {
		const Str text = str_trim(str_split(&list, ','));

		if (text.size && !read_condition(reader, text))
			return false;
	}
	return true;
}

static bool read_run_line(Reader *reader, Str text)
{
	RunLine line = { .loc = reader->statement.loc };

	if (!substitute_text(reader->test, line.loc, &reader->definitions, &text) ||
	    !run_line_parse(reader->test, text, &line))
		return false;
	vector_push(&reader->test->arena, &reader->script->lines, line);
	return true;
}

static bool read_statement(Reader *reader)
{
	const Statement *statement = &reader->statement;
	const Str text = arena_copy(&reader->test->arena, str_trim(buffer_text(&statement->text)));

	switch (statement->keyword) {
	case KEYWORD_RUN:
		return read_run_line(reader, text);
	case KEYWORD_DEFINE:
	case KEYWORD_REDEFINE:
		return substitution_define(reader->test, statement->loc, &reader->definitions, text,
					   statement->keyword == KEYWORD_REDEFINE);
	case KEYWORD_RETRIES:
		return str_to_unsigned(text, &reader->script->retries) ||
		       test_error(reader->test, statement->loc, "expected a number of retries");
	default:
		return read_conditions(reader, text);
	}
}

static bool refuse_open_statement(Reader *reader)
{
	return test_error(reader->test, reader->statement.loc,
			  "this ends in a backslash, but no %s line continues it",
			  keywords[reader->statement.keyword]);
}

/* Where a backslash joins two lines, a command keeps its blanks and a definition gets one. */
static void append_part(Statement *statement, Str part, uint32_t line)
{
	Str text = str_trim(part);

	statement->continues = str_ends_with(text, STR("\\"));
	text.size -= statement->continues;
	if (statement->keyword == KEYWORD_RUN)
		text = str_between(part.data, str_end(text));
	else
		text = str_trim(text);
	if (statement->keyword == KEYWORD_DEFINE || statement->keyword == KEYWORD_REDEFINE)
		put_char(&statement->text, ' ');
	put_with_line_numbers(&statement->text, text, line);
}

/* Either character would hide the rest of a command, or the commands after it. */
static bool is_plain_text(Test *test, Str text)
{
	const char *nul = memchr(text.data, '\0', text.size);
	const char *lone_return = str_find(str_trim(text), STR("\r"));

	if (nul)
		return test_error(test, source_loc(&test->source, nul),
				  "this line holds a NUL byte; a test must be saved as UTF-8 text");
	return !lone_return ||
	       test_error(test, source_loc(&test->source, lone_return),
			  "a carriage return alone ends no line; save the test with LF or CRLF");
}

static bool read_line(Reader *reader, Str line, uint32_t number)
{
	Statement *statement = &reader->statement;
	const Keyword keyword = consume_keyword(&line);

	if (keyword == KEYWORD_COUNT)
		return true;
	if (!is_plain_text(reader->test, line))
		return false;
	if (statement->continues && statement->keyword != keyword)
		return refuse_open_statement(reader);
	if (!statement->continues) {
		statement->keyword = keyword;
		statement->loc = source_loc(&reader->test->source, str_trim(line).data);
		statement->text.size = 0;
	}
	append_part(statement, line, number);
	return statement->continues || read_statement(reader);
}

static bool read_lines(Reader *reader)
{
	Str rest = reader->test->source.text;

	for (uint32_t number = 1; rest.size; number++) {
		const Str line = str_split(&rest, '\n');
		Str after_keyword = line;

		if (str_ends_with(str_trim(line), STR("END.")) &&
		    consume_keyword(&after_keyword) == KEYWORD_COUNT)
			break;
		if (!read_line(reader, line, number))
			return false;
	}
	if (reader->statement.continues)
		return refuse_open_statement(reader);
	return reader->script->lines.count ||
	       (is_plain_text(reader->test, reader->test->source.text) &&
		test_error(reader->test, 0, "nothing to run: expected a line with 'RUN: COMMAND'"));
}

bool script_read(Test *test, Script *script)
{
	Reader reader = { .test = test, .script = script };
	const bool read = read_lines(&reader);

	buffer_release(&reader.statement.text);
	return read;
}
