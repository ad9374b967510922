/* Reads the records and words of the target's text files. */
#include <errno.h>
#include <stdio.h>
#include <stdlib.h>

#include "utils/tables/compiler.h"

void reader_open(Reader *reader, const char *path)
{
	if (!source_read(&reader->source, path)) {
		fprintf(stderr, "%s: %s\n", path, strerror(errno));
		exit(1);
	}
	reader->rest = reader->source.text;
}

void reader_fail(const Reader *reader, Str at, const char *format, ...)
{
	Diagnostics diagnostics = { .source = &reader->source };
	va_list arguments;

	va_start(arguments);
	diagnose_list(&diagnostics, SEVERITY_ERROR, source_loc(&reader->source, at.data), format,
		      arguments);
	va_end(arguments);
	diagnostics_flush(&diagnostics);
	exit(1);
}

bool reader_next_record(Reader *reader, Str *keyword)
{
	while (reader->rest.size) {
		const char *start = reader->rest.data;

		do
			str_split(&reader->rest, '\n');
		while (reader->rest.size && is_blank(reader->rest.data[0]));
		reader->words = str_between(start, reader->rest.data);
		if (reader_next_word(reader, keyword))
			return true;
	}
	return false;
}

bool reader_next_word(Reader *reader, Str *word)
{
	Str *words = &reader->words;

	for (*words = str_trim(*words); str_starts_with(*words, STR("#"));
	     *words = str_trim(*words))
		str_split(words, '\n');
	*word = (Str){ words->data, words->size ? strcspn(words->data, " \t\n") : 0 };
	*words = str_drop(*words, word->size);
	return word->size > 0;
}

Str reader_word(Reader *reader)
{
	Str word;

	if (!reader_next_word(reader, &word))
		reader_fail(reader, word, "the record ends too soon");
	return word;
}

static uint64_t to_number(const Reader *reader, Str word)
{
	uint64_t number;

	if (!str_to_unsigned(word, &number))
		reader_fail(reader, word, "expected a number");
	return number;
}

uint64_t reader_number(Reader *reader)
{
	return to_number(reader, reader_word(reader));
}

uint32_t reader_look_up(const Reader *reader, const Names *names, Str name)
{
	const uint32_t *number = map_find(&names->numbers, name);

	if (!number)
		reader_fail(reader, name, "unknown %s '%.*s'", names->what, STR_ARG(name));
	return *number;
}

uint32_t reader_name(Reader *reader, const Names *names)
{
	const Str word = reader_word(reader);

	return str_equal(word, STR("-")) ? 0 : reader_look_up(reader, names, word);
}

bool next_run(const Reader *reader, Str *list, NumberRun *run)
{
	if (!list->size || str_equal(*list, STR("-")))
		return false;

	Str step = str_split(list, ',');
	Str last = str_split(&step, '/');

	run->first = (uint32_t)to_number(reader, str_split(&last, '-'));
	run->last = last.size ? (uint32_t)to_number(reader, last) : run->first;
	run->step = step.size ? (uint32_t)to_number(reader, step) : 1;
	return true;
}
