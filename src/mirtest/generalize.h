/*
 * Turns a printed function body into patterns, a line each.  Virtual registers become variables
 * named after the opcode that defines them, so that renumbering does not break a test.
 */
#ifndef MIRTEST_GENERALIZE_H
#define MIRTEST_GENERALIZE_H

#include "mir/support/arena.h"
#include "mir/support/buffer.h"

Str generalize_body(Arena *arena, Str body);

/* Appends `text` as a pattern that matches only itself. */
void put_literal_pattern(Buffer *out, Str text);

#endif
