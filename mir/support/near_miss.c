#include "mir/support/near_miss.h"

#include "mir/support/nearest.h"

static void read_run_lines(NearMisses *misses)
{
	Str text = misses->diagnostics->source->text;

	for (const char *run; (run = str_find(text, STR("RUN:")));) {
		text = str_between(run, str_end(text));
		for (Str line = str_split(&text, '\n'); line.size;) {
			const Str word = leading_prefix_word(line);

			map_slot(misses->arena, &misses->run_line_words, word);
			line = str_drop(line, MAX(word.size, 1));
		}
	}
	misses->run_lines_read = true;
}

/* GFX11-SDAG is one letter from GFX11-DAG, but may well be the prefix of another RUN line. */
static bool is_another_prefix(NearMisses *misses, Str word)
{
	if (!misses->run_lines_read)
		read_run_lines(misses);
	return map_find(&misses->run_line_words, word);
}

bool looks_like_pattern(Str text)
{
	text = str_trim(text);
	if (!text.size)
		return false;

	const Str word = leading_prefix_word(text);
	const Str after = str_drop(text, word.size);

	return str_find(text, STR("{{")) || str_find(text, STR("[[")) || text.data[0] == '%' ||
	       text.data[0] == '$' || memchr(word.data, '_', word.size) ||
	       (word.size && str_starts_with(after, STR(":"))) || str_equal(word, STR("bb"));
}

/* The directive suffix that `written` most resembles, or one with nullptr data. */
static Str intended_suffix(Arena *arena, Str written)
{
	Str letters = written;
	Nearest nearest = {};

	while (letters.size && is_digit(letters.data[letters.size - 1]))
		letters.size--;

	const Str digits = str_drop(written, letters.size);

	while (letters.size && !is_letter(letters.data[letters.size - 1]))
		letters.size--;
	while (letters.size && (letters.data[0] == '-' || letters.data[0] == '_'))
		letters = str_drop(letters, 1);
	if (!letters.size)
		return digits.size || written.size > 1 ? (Str){} : STR("");

	nearest.wanted = letters;
	for (DirectiveKind kind = DIRECTIVE_NEXT; kind <= DIRECTIVE_COUNT; kind++)
		nearest_offer(&nearest, str_drop(directive_suffix(kind), 1));
	if (nearest.distance > 1 || (nearest.distance && letters.size < 3))
		return (Str){};
	if (str_equal(nearest.best, STR("COUNT")))
		return arena_format(arena, "-COUNT-%.*s", STR_ARG(digits.size ? digits : STR("N")));
	return digits.size ? (Str){} : arena_format(arena, "-%.*s", STR_ARG(nearest.best));
}

/* In CHECK-DAG-LABEL, say, the second suffix; otherwise one with nullptr data. */
static Str second_suffix(Str suffix)
{
	const Str first = without_directive_suffix(suffix);

	return first.size && first.size < suffix.size && !without_directive_suffix(first).size
		       ? str_drop(suffix, first.size)
		       : (Str){};
}

/* What is wrong with a mention whose suffix is spelt correctly, or nullptr if it is only prose. */
static const char *punctuation_fault(const Directive *mention, Str prefix)
{
	const Str rest = str_trim(mention->rest);

	if (str_starts_with(rest, STR(":")))
		return "has a space before its colon";
	if (str_starts_with(mention->rest, STR("{")) && !str_starts_with(rest, STR("{{")))
		return "has a modifier other than {LITERAL}, or no colon after it";
	if (mention->name.size > prefix.size || str_starts_with(mention->rest, STR(";")) ||
	    str_equal(prefix, STR("CHECK")) || looks_like_pattern(rest))
		return "has no colon";
	return nullptr;
}

bool near_miss_report(NearMisses *misses, const Directive *mention, Str prefix)
{
	const Str name = mention->name, written = str_drop(name, prefix.size);
	const Str stem = without_directive_suffix(name);
	const Loc loc = source_loc(misses->diagnostics->source, name.data);

	if (stem.size == prefix.size) {
		const char *fault = punctuation_fault(mention, prefix);

		if (fault)
			diagnose(misses->diagnostics, misses->severity, loc,
				 "'%.*s' %s, so this line checks nothing", STR_ARG(name), fault);
		return fault;
	}
	if (!str_starts_with(str_trim(mention->rest), STR(":")) || is_another_prefix(misses, stem))
		return false;

	const Str doubled = second_suffix(written);
	const Str intended = doubled.data ? doubled : intended_suffix(misses->arena, written);

	if (intended.data)
		diagnose(misses->diagnostics, misses->severity, loc,
			 "'%.*s' is not a directive, so this line checks nothing; did you mean "
			 "'%.*s%.*s'?",
			 STR_ARG(name), STR_ARG(prefix), STR_ARG(intended));
	return intended.data;
}
