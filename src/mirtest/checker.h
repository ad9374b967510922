/* What the commands of a RUN line, and its checkers above all, ask for. */
#ifndef MIRTEST_CHECKER_H
#define MIRTEST_CHECKER_H

#include "src/mirtest/command.h"

/* Whether the command is a checker whose check file is the test itself. */
bool checks_own_file(const Test *test, const Command *command);

/* In the order given; CHECK if it names none. */
StrList checker_prefixes(Arena *arena, const Command *command);

/* Reads -name=VALUE or --name VALUE if it starts at `*word`, which is left on its last word. */
bool command_value_at(const Command *command, const char *name, uint32_t *word, Str *value);

/* Appends the comma-separated items of each use of an option, leaving out empty ones. */
void command_list_values(Arena *arena, const Command *command, const char *name, StrList *items);

/* What -run-pass and -passes name, "none" included. */
StrList command_passes(Arena *arena, const Command *command);

/* Gives the command a copy of its words, with `option` in place of those that name passes. */
void command_replace_passes(Arena *arena, Command *command, Str option);

/* Whether the command has the option `name`, with or without a value. */
bool command_has_option(const Command *command, const char *name);

/* Appends the items that `list` lacks. */
void list_merge(Arena *arena, StrList *list, StrList items);

#endif
