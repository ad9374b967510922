#include "src/mirtest/command_options.h"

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

void push_comma_separated(Arena *arena, Str value, StrList *items)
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
			push_comma_separated(arena, value, items);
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

void command_add_option(Arena *arena, Command *command, Str option)
{
	const WordList shared = command->words;

	command->words = (WordList){};
	for_each (word, &shared)
		vector_push(arena, &command->words, *word);
	vector_push(arena, &command->words, (Word){ .text = option });
}
