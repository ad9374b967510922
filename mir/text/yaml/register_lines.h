/*
 * The key `registers` is half of a compiler's dump, and its lines differ only in the id and among
 * a few classes.  So libyaml reads each different line once, and the repeats are copies.
 */
#ifndef MIR_TEXT_YAML_REGISTER_LINES_H
#define MIR_TEXT_YAML_REGISTER_LINES_H

#include "mir/text/yaml/keys.h"

typedef struct {
	const char *start, *after_id;
	uint32_t id;
	uint32_t model; /* which of the different lines it is like */
} RegisterLine;

typedef struct {
	VECTOR(RegisterLine) all, models;
} RegisterLines;

/* Appends to `pieces` all of `keys` but the repeats. */
RegisterLines leave_out_repeats(Arena *arena, Str keys, StrList *pieces);

/* Given the entries that libyaml found.  False if those are not one for each different line. */
bool restore_repeats(Arena *arena, const Source *source, const RegisterLines *lines,
		     RegisterEntries *entries);

#endif
