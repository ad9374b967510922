/* Passes and rules as options name them, with commas between.  A wrong name ends the program. */
#ifndef SRC_MIRRUN_NAME_LISTS_H
#define SRC_MIRRUN_NAME_LISTS_H

#include "passes/registry.h"

/* Appends to `passes`, and says whether the list also names the verifier. */
bool read_passes(Arena *arena, Str list, PassList *passes);

/* `marks` is indexed by PassId. */
void mark_passes(Arena *arena, Str list, bool *marks);

void require_rule(Arena *arena, Str name);

/* `marks` is indexed as rule_at is. */
void mark_disabled_rules(Arena *arena, Str list, bool *marks);

#endif
