/* Stages that remove YAML keys.  They read only what our own printer has laid out. */
#include "src/mirreduce/stages.h"

enum { NESTED_INDENTATION = 2 };

/* Takes a line, and those after it that are indented further than `width`. */
static Str take_entry(Str *rest, size_t width)
{
	const char *start = rest->data;

	do
		str_split(rest, '\n');
	while (rest->size && (rest->data[0] == '\n' || strspn(rest->data, " ") > width));
	return str_between(start, rest->data);
}

/* Without tracksRegLiveness the verifier would let candidates read what nothing defines. */
static bool is_essential(Str entry)
{
	return !is_letter(entry.data[0]) || str_starts_with(entry, STR("name:")) ||
	       str_starts_with(entry, STR("body:")) ||
	       str_starts_with(entry, STR("tracksRegLiveness:"));
}

static void put_unless_chosen(Buffer *out, Str entry, Choice *choice)
{
	if (!is_chosen(choice))
		put_str(out, entry);
}

/* A key that loses all its items goes with them. */
static void put_unchosen_items(Buffer *out, Str entry, Choice *choice)
{
	Str items = entry;
	const Str key = str_split(&items, '\n');
	const size_t start = out->size;

	if (!str_ends_with(str_trim(key), STR(":"))) {
		put_str(out, entry);
		return;
	}
	put_format(out, "%.*s\n", STR_ARG(key));
	while (items.size)
		put_unless_chosen(out, take_entry(&items, NESTED_INDENTATION), choice);
	if (out->size == start + key.size + 1)
		out->size = start;
}

static void filter_entries(Arena *arena, Draft *draft, Choice *choice,
			   void put_entry(Buffer *, Str, Choice *))
{
	for_each (function, &draft->functions) {
		Buffer text = {};

		for (Str rest = function->text; rest.size;) {
			const Str entry = take_entry(&rest, 0);

			if (is_essential(entry))
				put_str(&text, entry);
			else
				put_entry(&text, entry, choice);
		}
		function->text = arena_adopt(arena, &text);
	}
}

void drop_keys(Arena *arena, Draft *draft, Choice *choice)
{
	filter_entries(arena, draft, choice, put_unless_chosen);
}

void drop_nested_keys(Arena *arena, Draft *draft, Choice *choice)
{
	filter_entries(arena, draft, choice, put_unchosen_items);
}
