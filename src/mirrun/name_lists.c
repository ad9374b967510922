#include "src/mirrun/name_lists.h"

#include "src/mirrun/unsupported.h"

/* llc's -passes may wrap names in these, which say on what unit they run.  Ours have only one. */
static Str without_wrappers(Str name, int *depth)
{
	while (str_accept(&name, "module(") || str_accept(&name, "function(") ||
	       str_accept(&name, "machine-function("))
		++*depth;
	for (; *depth && str_ends_with(name, STR(")")); name.size--)
		--*depth;
	return name;
}

static PassId pass_named(Str name)
{
	PassId id;

	if (!pass_find(name, &id))
		give_up_unsupported(
			"pass '%.*s'; the nearest is '%.*s', and -list-passes shows all",
			STR_ARG(name), STR_ARG(pass_nearest(name)));
	return id;
}

bool read_passes(Arena *arena, Str list, PassList *passes)
{
	bool names_verifier = false;
	int depth = 0;
	Str rest = list;

	do {
		const Str name = without_wrappers(str_split(&rest, ','), &depth);

		if (str_equal(name, STR("machineverifier")) || str_equal(name, STR("verify")))
			names_verifier = true;
		else if (!str_equal(name, STR("none")))
			vector_push(arena, passes, pass_named(name));
	} while (rest.size);
	if (depth)
		give_up("'%.*s' lacks a ')'", STR_ARG(list));
	return names_verifier;
}

void mark_passes(Arena *arena, Str list, bool *marks)
{
	PassList passes = {};

	read_passes(arena, list, &passes);
	for_each (id, &passes)
		marks[*id] = true;
}

/* Marks each rule of that name, unless `marks` is nullptr.  Exits if there is none. */
static void find_rules(Arena *arena, Str name, bool *marks)
{
	bool found = false;

	for (size_t i = 0; i < rule_count(); i++) {
		if (!rule_is_named(rule_at(i), name))
			continue;
		found = true;
		if (marks && rule_at(i)->unavoidable)
			give_up("the rule '%.*s' cannot be disabled: it finishes what others begin",
				STR_ARG(name));
		if (marks)
			marks[i] = true;
	}
	if (!found)
		give_up("unknown rule '%.*s'; did you mean '%.*s'?  -list-rules shows all",
			STR_ARG(name), STR_ARG(rule_nearest(arena, name)));
}

void require_rule(Arena *arena, Str name)
{
	find_rules(arena, name, nullptr);
}

void mark_disabled_rules(Arena *arena, Str list, bool *marks)
{
	do
		find_rules(arena, str_split(&list, ','), marks);
	while (list.size);
}
