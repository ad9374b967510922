/*
 * The two syntaxes look alike and differ in the corners.  In POSIX a backslash only quotes, so
 * `\d` is the letter d; inside brackets it is an ordinary character; a negated set never matches a
 * newline; and `a*?` and empty alternatives are errors.
 */
#include "src/mircheck/posix_regex.h"

enum { REPEAT_LIMIT = 255 };

typedef enum { AFTER_NOTHING, AFTER_CHARACTER, AFTER_GROUP, AFTER_UNREPEATABLE } Previous;

typedef struct {
	Str rest;
	Buffer *out;
	RegexTraits *traits;
	Previous previous;
	size_t atom_start; /* in `out` */
	unsigned atoms, depth;
} Translator;

static char take(Translator *translator)
{
	translator->rest = str_drop(translator->rest, 1);
	return translator->rest.data[-1];
}

static bool next_is_digit(const Translator *translator)
{
	return translator->rest.size && is_digit(translator->rest.data[0]);
}

static void put_literal(Buffer *out, char c)
{
	if (!is_letter(c) && !is_digit(c))
		put_char(out, '\\');
	put_char(out, c);
}

/* "[:" has been read. */
static const char *translate_class(Translator *translator, bool *has_newline)
{
	const Str name = str_split(&translator->rest, ':');
	Str known = STR("alnum alpha blank cntrl digit graph lower print punct space upper xdigit");

	while (known.size) {
		if (!str_equal(name, str_split(&known, ' ')))
			continue;
		*has_newline |= str_equal(name, STR("space")) || str_equal(name, STR("cntrl"));
		put_format(translator->out, "[:%.*s:]", STR_ARG(name));
		return str_consume(&translator->rest, STR("]")) ? nullptr : "expected ':]'";
	}
	return "unknown character class";
}

/* member = character | "[." character ".]" | "[=" character "=]" */
static bool read_member(Translator *translator, unsigned char *member)
{
	const bool collating = str_consume(&translator->rest, STR("[."));
	const bool equivalent = !collating && str_consume(&translator->rest, STR("[="));

	if (!translator->rest.size)
		return false;
	*member = (unsigned char)take(translator);
	return !(collating || equivalent) ||
	       str_consume(&translator->rest, collating ? STR(".]") : STR("=]"));
}

static const char *translate_range(Translator *translator, bool *has_newline)
{
	unsigned char low, high;

	if (str_starts_with(translator->rest, STR("-")))
		return "a '-' inside brackets must come first, last or between two characters";
	if (!read_member(translator, &low))
		return "expected one character, then ']'";
	high = low;
	if (!str_starts_with(translator->rest, STR("-]")) &&
	    str_consume(&translator->rest, STR("-")) &&
	    (!read_member(translator, &high) || high < low))
		return "a range must end at or above its start";
	*has_newline |= low <= '\n' && '\n' <= high;
	put_literal(translator->out, (char)low);
	put_char(translator->out, '-');
	put_literal(translator->out, (char)high);
	return nullptr;
}

/* "[" has been read. */
static const char *translate_set(Translator *translator)
{
	Str *rest = &translator->rest;
	const bool negated = str_consume(rest, STR("^"));
	bool has_newline = false;

	put_text(translator->out, negated ? "[^\\n" : "[");
	if (str_starts_with(*rest, STR("]")) || str_starts_with(*rest, STR("-")))
		put_literal(translator->out, take(translator));
	while (!str_consume(rest, STR("]"))) {
		const char *fault = nullptr;

		if (!rest->size)
			return "a '[' is never closed";
		if (str_starts_with(*rest, STR("-]")))
			put_literal(translator->out, take(translator));
		else if (str_consume(rest, STR("[:")))
			fault = translate_class(translator, &has_newline);
		else
			fault = translate_range(translator, &has_newline);
		if (fault)
			return fault;
	}
	put_char(translator->out, ']');
	translator->traits->matches_newline |= has_newline && !negated;
	return nullptr;
}

static unsigned read_bound(Translator *translator)
{
	unsigned bound = 0;

	while (next_is_digit(translator) && bound <= REPEAT_LIMIT)
		bound = 10 * bound + (unsigned)(take(translator) - '0');
	return bound;
}

/*
 * pcre2's automaton keeps a state for each count of `x+` or `x{2,}`, and so grows with the input,
 * but only one for `x*`.
 */
static void put_at_least(Translator *translator, unsigned least)
{
	Buffer *out = translator->out;
	const size_t size = out->size - translator->atom_start;

	if (translator->previous != AFTER_CHARACTER || least == 0) {
		put_format(out, "{%u,}", least);
		return;
	}
	if (least > 1)
		put_format(out, "{%u}", least);
	buffer_reserve(out, size);
	put_str(out, (Str){ out->data + translator->atom_start, size });
	put_char(out, '*');
}

/* bounds = "{" number [ "," [ number ] ] "}", whose "{" has been read */
static const char *translate_bounds(Translator *translator)
{
	const unsigned least = read_bound(translator);
	const bool has_comma = str_consume(&translator->rest, STR(","));
	const bool unbounded = has_comma && !next_is_digit(translator);
	const unsigned most = has_comma && !unbounded ? read_bound(translator) : least;

	if (most > REPEAT_LIMIT || most < least)
		return "repeat counts must rise and be at most 255";
	if (!str_consume(&translator->rest, STR("}")))
		return "a '{' is never closed; just before '}}', put the repeat in parentheses";
	if (unbounded)
		put_at_least(translator, least);
	else
		put_format(translator->out, "{%u,%u}", least, most);
	return nullptr;
}

static const char *translate_repeat(Translator *translator, char c)
{
	const char *fault = nullptr;

	if (translator->previous != AFTER_CHARACTER && translator->previous != AFTER_GROUP)
		return "a repeat must follow a character, a set or a group";
	translator->traits->is_run = translator->atoms == 1 && !translator->rest.size &&
				     translator->previous == AFTER_CHARACTER && c != '?';
	if (c == '{')
		fault = translate_bounds(translator);
	else if (c == '+')
		put_at_least(translator, 1);
	else
		put_char(translator->out, c);
	translator->previous = AFTER_UNREPEATABLE;
	return fault;
}

static void put_atom(Translator *translator, const char *text, Previous previous)
{
	put_text(translator->out, text);
	translator->previous = previous;
}

static const char *translate_escape(Translator *translator)
{
	if (!translator->rest.size)
		return "a backslash quotes nothing";

	const char c = take(translator);

	if (c < '1' || c > '9') {
		put_literal(translator->out, c);
		return nullptr;
	}
	put_format(translator->out, "\\g{%c}", c);
	translator->traits->has_back_reference = true;
	translator->previous = AFTER_GROUP;
	return nullptr;
}

static const char *translate_atom(Translator *translator, char c)
{
	const bool branch_is_empty = translator->previous == AFTER_NOTHING;

	translator->atoms++;
	translator->atom_start = translator->out->size;
	translator->previous = AFTER_CHARACTER;
	if ((c == '|' || c == ')') && branch_is_empty)
		return "an alternative is empty";
	if (c == ')' && !translator->depth--)
		return "a ')' closes nothing";
	if (c == '(' && str_consume(&translator->rest, STR(")"))) {
		put_atom(translator, "()", AFTER_GROUP);
	} else if (c == '(' || c == '|') {
		translator->depth += c == '(';
		put_atom(translator, c == '(' ? "(" : "|", AFTER_NOTHING);
	} else if (c == ')' || c == '$') {
		put_atom(translator, c == ')' ? ")" : "(?:$)", AFTER_GROUP);
	} else if (c == '^' || c == '.') {
		put_atom(translator, c == '^' ? "^" : ".",
			 c == '^' ? AFTER_UNREPEATABLE : AFTER_CHARACTER);
	} else if (c == '[' && str_consume(&translator->rest, STR("[:<:]]"))) {
		put_atom(translator, "(?:\\b(?=\\w))", AFTER_GROUP);
	} else if (c == '[' && str_consume(&translator->rest, STR("[:>:]]"))) {
		put_atom(translator, "(?:\\b(?!\\w))", AFTER_GROUP);
	} else if (c == '[') {
		return translate_set(translator);
	} else if (c == '\\') {
		return translate_escape(translator);
	} else {
		put_literal(translator->out, c);
	}
	return nullptr;
}

const char *posix_regex_translate(Str text, Buffer *out, RegexTraits *traits)
{
	Translator translator = { .rest = text, .out = out, .traits = traits };

	while (translator.rest.size) {
		const char c = take(&translator);
		const bool repeats = c == '*' || c == '+' || c == '?' ||
				     (c == '{' && next_is_digit(&translator));
		const char *fault =
			repeats ? translate_repeat(&translator, c) : translate_atom(&translator, c);

		if (fault)
			return fault;
	}
	if (translator.depth)
		return "a '(' is never closed";
	return translator.previous == AFTER_NOTHING ? "it or its last alternative is empty"
						    : nullptr;
}
