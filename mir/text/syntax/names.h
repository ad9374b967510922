/* Names as LLVM IR and MIR write them: bare, or in double quotes with \XX escapes. */
#ifndef MIR_TEXT_NAMES_H
#define MIR_TEXT_NAMES_H

#include "mir/support/arena.h"

enum { CHARACTER_IN_WORD = 1, CHARACTER_IN_REGISTER = 2 };

extern const uint8_t character_kinds[256];

static inline bool is_word_character(char c)
{
	return character_kinds[(unsigned char)c] & CHARACTER_IN_WORD;
}

/* The end of the run of characters of one kind that starts at `at`. */
static inline const char *skip_characters(const char *at, unsigned kind)
{
	while (character_kinds[(unsigned char)*at] & kind)
		at++;
	return at;
}

/* The bytes that a name stands for. */
Str name_unquoted(Arena *arena, Str written);

/* The bytes as they stand between quotes. */
Str name_escaped(Arena *arena, Str bytes);

/* How llc writes those bytes as a name: in quotes only if it must. */
Str name_quoted(Arena *arena, Str bytes);

/* The one way to write a name, or a number, so that equal names are equal text. */
Str name_canonical(Arena *arena, Str written);

#endif
