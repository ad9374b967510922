#include "src/mirtest/checker.h"

bool checks_own_file(const Test *test, const Command *command)
{
	if (command->tool != TOOL_CHECKER)
		return false;
	for (uint32_t i = 1; i < command->words.count; i++)
		if (str_equal(command->words.items[i].text, str_of(test->file->path)) &&
		    !str_ends_with(command->words.items[i - 1].text, STR("-input-file")))
			return true;
	return false;
}

StrList checker_prefixes(Arena *arena, const Command *command)
{
	StrList prefixes = {};

	for (uint32_t word = 0; word < command->words.count; word++) {
		Str value;

		if (command_value_at(command, "check-prefix", &word, &value) ||
		    command_value_at(command, "check-prefixes", &word, &value))
			push_comma_separated(arena, value, &prefixes);
	}
	if (!prefixes.count)
		vector_push(arena, &prefixes, STR("CHECK"));
	return prefixes;
}

void checker_add_comment_prefixes(Arena *arena, const Command *command, StrList *prefixes)
{
	StrList given = {};

	command_list_values(arena, command, "comment-prefixes", &given);
	list_merge(arena, prefixes, given);
}

void list_merge(Arena *arena, StrList *list, StrList items)
{
	for_each (item, &items)
		if (!list_has(list, *item))
			vector_push(arena, list, *item);
}
