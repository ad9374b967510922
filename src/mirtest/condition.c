#include "src/mirtest/condition.h"

#include <regex.h>

enum { NESTING_LIMIT = 100 };

typedef struct {
	const StrList *features;
	Str rest;
	unsigned depth;
	const char *fault;
} Reader;

static bool read_any(Reader *reader);

static bool fail(Reader *reader, const char *fault)
{
	if (!reader->fault)
		reader->fault = fault;
	reader->rest.size = 0;
	return false;
}

/* Appends the next character or {{regex}} of a name to `pattern`, if there is one. */
static bool read_name_part(Reader *reader, Buffer *pattern)
{
	const char c = reader->rest.size ? reader->rest.data[0] : ' ';
	const char *end = str_starts_with(reader->rest, STR("{{"))
				  ? str_find(reader->rest, STR("}}"))
				  : nullptr;

	if (end) {
		put_format(pattern, "(%.*s)", STR_ARG(str_between(reader->rest.data + 2, end)));
		reader->rest = str_between(end + 2, str_end(reader->rest));
	} else if (is_letter(c) || is_digit(c) || (c && strchr("-+=._", c))) {
		put_format(pattern, "[%c]", c);
		reader->rest = str_drop(reader->rest, 1);
	} else {
		return false;
	}
	return true;
}

static bool matches_feature(Reader *reader, const char *pattern)
{
	regex_t regex;
	bool found = false;

	if (regcomp(&regex, pattern, REG_EXTENDED | REG_NOSUB) != 0)
		return fail(reader, "its regular expression is malformed");
	for_each (feature, reader->features)
		found |= regexec(&regex, feature->data, 0, nullptr, 0) == 0;
	regfree(&regex);
	return found;
}

static bool read_name(Reader *reader)
{
	Buffer pattern = {};

	put_char(&pattern, '^');
	while (read_name_part(reader, &pattern))
		;
	if (pattern.size == 1)
		fail(reader, "expected a feature's name");
	put_str(&pattern, STR("$\0"));

	const bool found = matches_feature(reader, pattern.data);

	buffer_release(&pattern);
	return found;
}

/* term = { "!" } ( "(" any ")" | name ) */
static bool read_term(Reader *reader)
{
	bool negated = false;

	while (str_accept(&reader->rest, "!"))
		negated = !negated;
	if (!str_accept(&reader->rest, "("))
		return read_name(reader) != negated;
	if (++reader->depth > NESTING_LIMIT)
		return fail(reader, "its parentheses nest too deeply");

	const bool holds = read_any(reader);

	reader->depth--;
	return str_accept(&reader->rest, ")") ? holds != negated : fail(reader, "expected ')'");
}

/* all = term { "&&" term } */
static bool read_all(Reader *reader)
{
	bool holds = read_term(reader);

	while (str_accept(&reader->rest, "&&"))
		holds &= read_term(reader);
	return holds;
}

/* any = all { "||" all } */
static bool read_any(Reader *reader)
{
	bool holds = read_all(reader);

	while (str_accept(&reader->rest, "||"))
		holds |= read_all(reader);
	return holds;
}

bool condition_evaluate(Test *test, Loc loc, Str text, bool *holds)
{
	Reader reader = { .features = &test->options->features, .rest = text };

	*holds = read_any(&reader);
	if (reader.rest.size)
		fail(&reader, "expected '&&', '||' or its end");
	return !reader.fault || test_error(test, loc, "bad condition '%.*s': %s",
					   STR_ARG(str_trim(text)), reader.fault);
}
