/* Scratch folders. */
#ifndef MIR_SUPPORT_FOLDER_H
#define MIR_SUPPORT_FOLDER_H

#include "mir/support/arena.h"

/* The absolute path of a new temporary folder, named after `program`.  nullptr, with errno. */
const char *scratch_folder_create(Arena *arena, const char *program);

/* With all that it holds.  Follows no link. */
void scratch_folder_remove(const char *folder);

#endif
