#include "src/mirtest/substitute.h"

#include "mir/support/directive.h"
#include "src/mirtest/condition.h"

enum { NESTING_LIMIT = 100, COMMAND_SIZE_LIMIT = 1 << 20 };

/* offset = [ ( "+" | "-" ) digits ] ")" */
static bool consume_line_offset(Str *text, int64_t *offset)
{
	Str rest = *text;

	if (!memchr(rest.data, ')', rest.size))
		return false;

	Str inside = str_trim(str_split(&rest, ')'));
	const bool negative = str_consume(&inside, STR("-"));
	uint64_t distance = 0;

	if ((negative || inside.size) &&
	    (!(negative || str_consume(&inside, STR("+"))) ||
	     !str_to_unsigned(str_trim(inside), &distance) || distance > UINT32_MAX))
		return false;
	*offset = negative ? -(int64_t)distance : (int64_t)distance;
	*text = rest;
	return true;
}

void put_with_line_numbers(Buffer *out, Str text, uint32_t line)
{
	const Str opening = STR("%(line");

	for (const char *at; (at = str_find(text, opening));) {
		int64_t offset;

		put_str(out, str_between(text.data, at));
		text = str_between(at + opening.size, str_end(text));
		if (consume_line_offset(&text, &offset))
			put_signed(out, line + offset);
		else
			put_str(out, opening);
	}
	put_str(out, text);
}

/* name = "%{" ( letter | "_" ) { letter | digit | "_" | "-" | ":" } "}" */
static bool is_definable(Str name)
{
	if (!str_consume(&name, STR("%{")) || !str_ends_with(name, STR("}")) ||
	    !(is_letter(name.data[0]) || name.data[0] == '_'))
		return false;
	while (is_prefix_char(name.data[0]) || name.data[0] == ':')
		name = str_drop(name, 1);
	return name.size == 1;
}

bool substitution_define(Test *test, Loc loc, Definitions *definitions, Str text, bool again)
{
	const bool has_value = memchr(text.data, '=', text.size);
	const Str name = str_trim(str_split(&text, '='));
	Definition *existing = nullptr;

	if (!has_value || !is_definable(name))
		return test_error(test, loc, "expected %%{NAME} = VALUE");
	for_each (definition, definitions)
		if (str_equal(definition->name, name))
			existing = definition;
	if (again != (existing != nullptr))
		return test_error(test, loc, "%.*s is %s", STR_ARG(name),
				  again ? "not yet defined; use DEFINE"
					: "already defined; use REDEFINE");
	if (existing)
		existing->value = str_trim(text);
	else
		vector_push(&test->arena, definitions, (Definition){ name, str_trim(text) });
	return true;
}

/* Moves one character, or both of a "%%", which therefore starts no form. */
static void copy_next(Buffer *out, Str *text)
{
	const size_t size = str_starts_with(*text, STR("%%")) ? 2 : 1;

	put_str(out, (Str){ text->data, size });
	*text = str_drop(*text, size);
}

typedef struct {
	Test *test;
	Loc loc;
	Str rest;
	Buffer out;
} Chooser;

static bool read_choice(Chooser *chooser, unsigned depth);

/* Reads up to the "%}" that ends a branch or, at depth 0, to the end. */
static bool read_branch(Chooser *chooser, unsigned depth, bool taken)
{
	const size_t start = chooser->out.size;

	while (!depth || !str_consume(&chooser->rest, STR("%}"))) {
		if (!chooser->rest.size)
			return !depth ||
			       test_error(chooser->test, chooser->loc, "a '%%{' has no '%%}'");
		if (!str_consume(&chooser->rest, STR("%if ")))
			copy_next(&chooser->out, &chooser->rest);
		else if (!read_choice(chooser, depth + 1))
			return false;
	}
	if (!taken)
		chooser->out.size = start;
	return true;
}

/* choice = "%if " condition "%{" branch "%}" [ "%else" "%{" branch "%}" ] */
static bool read_choice(Chooser *chooser, unsigned depth)
{
	const char *brace = str_find(chooser->rest, STR("%{"));
	bool holds;

	if (!brace || depth > NESTING_LIMIT)
		return test_error(chooser->test, chooser->loc, "%s",
				  brace ? "%if nests too deeply" : "expected '%{' after %if");
	if (!condition_evaluate(chooser->test, chooser->loc, str_between(chooser->rest.data, brace),
				&holds))
		return false;
	chooser->rest = str_between(brace + strlen("%{"), str_end(chooser->rest));
	if (!read_branch(chooser, depth, holds))
		return false;

	Str after = str_trim(chooser->rest);

	if (!str_consume(&after, STR("%else")))
		return true;
	chooser->rest = str_trim(after);
	if (!str_consume(&chooser->rest, STR("%{")))
		return test_error(chooser->test, chooser->loc, "expected '%%{' after %%else");
	return read_branch(chooser, depth, !holds);
}

/* Stops early once the result is past the limit. */
static Str replace(Arena *arena, Str text, const Definition *definition)
{
	Buffer out = {};

	if (!str_find(text, definition->name))
		return text;
	while (text.size && out.size <= COMMAND_SIZE_LIMIT)
		if (str_consume(&text, definition->name))
			put_str(&out, definition->value);
		else
			copy_next(&out, &text);
	return arena_adopt(arena, &out);
}

bool substitute_text(Test *test, Loc loc, const Definitions *definitions, Str *text)
{
	Chooser chooser = { .test = test, .loc = loc, .rest = *text };
	const bool chosen = read_branch(&chooser, 0, true);

	*text = arena_adopt(&test->arena, &chooser.out);
	for (uint32_t i = definitions->count; i-- && text->size <= COMMAND_SIZE_LIMIT;)
		*text = replace(&test->arena, *text, &definitions->items[i]);
	if (text->size > COMMAND_SIZE_LIMIT)
		return test_error(test, loc, "this command grows past %d bytes",
				  COMMAND_SIZE_LIMIT);
	return chosen;
}
