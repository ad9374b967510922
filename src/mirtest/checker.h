/* What the checkers of a RUN line read, and under which prefixes. */
#ifndef MIRTEST_CHECKER_H
#define MIRTEST_CHECKER_H

#include "src/mirtest/command_options.h"

/* Whether the command is a checker whose check file is the test itself. */
bool checks_own_file(const Test *test, const Command *command);

/* In the order given; CHECK if it names none. */
StrList checker_prefixes(Arena *arena, const Command *command);

/* Adds to `prefixes` those of --comment-prefixes. */
void checker_add_comment_prefixes(Arena *arena, const Command *command, StrList *prefixes);

/* Appends the items that `list` lacks. */
void list_merge(Arena *arena, StrList *list, StrList items);

#endif
