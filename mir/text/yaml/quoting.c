#include "mir/text/yaml/quoting.h"

#include <stdlib.h>

#include "mir/text/syntax/spelling.h"

typedef enum { QUOTES_NONE, QUOTES_SINGLE, QUOTES_DOUBLE } Quotes;

static bool looks_like_number(Str text)
{
	char copy[64] = {}, *end;

	if (text.size >= sizeof copy || is_letter(text.data[0]))
		return false;
	memcpy(copy, text.data, text.size);
	strtod(copy, &end);
	return !*end;
}

static bool looks_like_keyword(Str text)
{
	static const Spelling keywords[] = {
		SPELL("null", 0),  SPELL("Null", 0), SPELL("NULL", 0),	SPELL("true", 0),
		SPELL("True", 0),  SPELL("TRUE", 0), SPELL("false", 0), SPELL("False", 0),
		SPELL("FALSE", 0), SPELL(".nan", 0), SPELL(".inf", 0),	SPELLINGS_END,
	};

	return text.size <= strlen("false") && spelling_exists(keywords, text);
}

static Quotes quotes_for(Str text)
{
	Quotes quotes = QUOTES_NONE;

	if (!text.size)
		return QUOTES_SINGLE;
	for (size_t i = 0; i < text.size; i++) {
		const char c = text.data[i];

		if (is_letter(c) || is_digit(c) || c == '_' || c == '.' || c == '^')
			continue;
		if (is_blank(c) || c == '-' || c == ',') {
			if (i == 0 || (is_blank(c) && i == text.size - 1))
				quotes = QUOTES_SINGLE;
		} else if ((unsigned char)c < ' ' || (unsigned char)c > '~') {
			return QUOTES_DOUBLE;
		} else {
			quotes = QUOTES_SINGLE;
		}
	}
	return quotes || looks_like_keyword(text) || looks_like_number(text) ? QUOTES_SINGLE
									     : QUOTES_NONE;
}

static void put_double_quoted(Buffer *out, Str text)
{
	static const char named[] = "\a\b\t\n\v\f\r\033\"\\", letters[] = "abtnvfre\"\\";

	put_char(out, '"');
	for (size_t i = 0; i < text.size; i++) {
		const unsigned char c = (unsigned char)text.data[i];
		const char *escape = memchr(named, c, sizeof named - 1);

		if (escape)
			put_format(out, "\\%c", letters[escape - named]);
		else if (c < ' ' || c == 0x7f)
			put_format(out, "\\x%02X", c);
		else
			put_char(out, (char)c);
	}
	put_char(out, '"');
}

void put_yaml_string(Buffer *out, Str text)
{
	const Quotes quotes = quotes_for(text);

	if (quotes == QUOTES_NONE) {
		put_str(out, text);
	} else if (quotes == QUOTES_DOUBLE) {
		put_double_quoted(out, text);
	} else {
		put_char(out, '\'');
		for (size_t i = 0; i < text.size; i++)
			put_repeated(out, text.data[i], text.data[i] == '\'' ? 2 : 1);
		put_char(out, '\'');
	}
}
