#include "src/mirtest/checker.h"

bool checks_own_file(const Test *test, const Command *command)
{
	if (command->tool != TOOL_CHECKER)
		return false;
	for (uint32_t i = 1; i < command->words.count; i++)
		if (str_equal(command->words.items[i].text, str_of(test->path)) &&
		    !str_ends_with(command->words.items[i - 1].text, STR("-input-file")))
			return true;
	return false;
}

/* If `word` is that option, leaves nothing or "=VALUE" in it. */
static bool consume_option(Str *word, const char *name)
{
	return (str_consume(word, STR("--")) || str_consume(word, STR("-"))) &&
	       str_consume(word, str_of(name)) && (!word->size || word->data[0] == '=');
}

bool command_has_option(const Command *command, const char *name)
{
	for_each (word, &command->words)
		if (consume_option(&(Str){ word->text.data, word->text.size }, name))
			return true;
	return false;
}

bool command_value_at(const Command *command, const char *name, uint32_t *word, Str *value)
{
	*value = command->words.items[*word].text;
	if (!consume_option(value, name))
		return false;
	if (!str_consume(value, STR("=")) && *word + 1 < command->words.count)
		*value = command->words.items[++*word].text;
	return true;
}

static void push_items(Arena *arena, Str value, StrList *items)
{
	while (value.size) {
		const Str item = str_split(&value, ',');

		if (item.size)
			vector_push(arena, items, item);
	}
}

void command_list_values(Arena *arena, const Command *command, const char *name, StrList *items)
{
	Str value;

	for (uint32_t word = 0; word < command->words.count; word++)
		if (command_value_at(command, name, &word, &value))
			push_items(arena, value, items);
}

StrList command_passes(Arena *arena, const Command *command)
{
	StrList passes = {};

	command_list_values(arena, command, "run-pass", &passes);
	command_list_values(arena, command, "passes", &passes);
	return passes;
}

void command_replace_passes(Arena *arena, Command *command, Str option)
{
	WordList words = {};
	Str passes;

	for (uint32_t word = 0; word < command->words.count; word++)
		if (!command_value_at(command, "run-pass", &word, &passes) &&
		    !command_value_at(command, "passes", &word, &passes))
			vector_push(arena, &words, command->words.items[word]);
	vector_push(arena, &words, (Word){ .text = option });
	command->words = words;
}

StrList checker_prefixes(Arena *arena, const Command *command)
{
	StrList prefixes = {};

	for (uint32_t word = 0; word < command->words.count; word++) {
		Str value;

		if (command_value_at(command, "check-prefix", &word, &value) ||
		    command_value_at(command, "check-prefixes", &word, &value))
			push_items(arena, value, &prefixes);
	}
	if (!prefixes.count)
		vector_push(arena, &prefixes, STR("CHECK"));
	return prefixes;
}

void list_merge(Arena *arena, StrList *list, StrList items)
{
	for_each (item, &items)
		if (!list_has(list, *item))
			vector_push(arena, list, *item);
}
