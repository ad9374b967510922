/* Reads and changes the options of a command, which are spelt as LLVM's tools have them. */
#ifndef MIRTEST_COMMAND_OPTIONS_H
#define MIRTEST_COMMAND_OPTIONS_H

#include "src/mirtest/command.h"

/* Reads -name=VALUE or --name VALUE if it starts at `*word`, which is left on its last word. */
bool command_value_at(const Command *command, const char *name, uint32_t *word, Str *value);

/* Leaves out empty items. */
void push_comma_separated(Arena *arena, Str value, StrList *items);

/* Appends the comma-separated items of each use of an option. */
void command_list_values(Arena *arena, const Command *command, const char *name, StrList *items);

/* What -run-pass and -passes name, "none" included. */
StrList command_passes(Arena *arena, const Command *command);

/* Gives the command a copy of its words, with `option` in place of those that name passes. */
void command_replace_passes(Arena *arena, Command *command, Str option);

/* Gives the command a copy of its words, with `option` at the end. */
void command_add_option(Arena *arena, Command *command, Str option);

/* Whether the command has the option `name`, with or without a value. */
bool command_has_option(const Command *command, const char *name);

#endif
