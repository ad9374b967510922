#include "src/mirtest/opcode_words.h"

#include <ctype.h>

#include "mir/support/directive.h"
#include "mir/target/opcode.h"

static Str in_capitals(Arena *arena, Str word)
{
	char *copy = arena_allocate(arena, word.size);

	for (size_t i = 0; i < word.size; i++)
		copy[i] = (char)toupper((unsigned char)word.data[i]);
	return (Str){ copy, word.size };
}

/* A pattern may match part of a name, as V_MOV does. */
static bool is_part_of_opcode(Str word)
{
	Opcode opcode;

	if (opcode_find(word, &opcode))
		return true;
	for (unsigned i = 0; i < OPCODE_COUNT; i++)
		if (str_find(opcode_name((Opcode)i), word))
			return true;
	return false;
}

/* Such as the name of a function or of a global. */
static bool occurs_outside_comments(Str text, Str word)
{
	for (Str rest = text; rest.size;) {
		const char *at = str_find(rest, word);

		if (!at)
			break;

		const char *newline = memrchr(text.data, '\n', (size_t)(at - text.data));
		const Str before = str_between(newline ? newline + 1 : text.data, at);

		if (!memchr(before.data, ';', before.size) &&
		    !str_starts_with(str_trim(before), STR("#")))
			return true;
		rest = str_between(at + 1, str_end(text));
	}
	return false;
}

/* Opcodes are in capitals up to their first underscore, as in V_ADD_U32_e64, or throughout. */
static bool has_opcode_shape(Str word)
{
	const Str head = str_split(&(Str){ word.data, word.size }, '_');

	for (size_t i = 0; i < head.size; i++)
		if (!isupper((unsigned char)head.data[i]))
			return false;
	return head.size && word.size >= strlen("PHI");
}

/* What assembly calls v_mov_b32 is V_MOV_B32 in MIR. */
static bool is_mnemonic(Arena *arena, Str word)
{
	return (str_starts_with(word, STR("v_")) || str_starts_with(word, STR("s_"))) &&
	       is_part_of_opcode(in_capitals(arena, word));
}

static void lint_word(Test *test, Str word, Loc loc)
{
	const bool mnemonic = is_mnemonic(&test->arena, word);

	if (!(mnemonic || has_opcode_shape(word)) || is_part_of_opcode(word) ||
	    occurs_outside_comments(test->source.text, word))
		return;
	test_error(
		test, loc,
		"no opcode has '%.*s' in its name, so this forbids nothing; did you mean '%.*s'?",
		STR_ARG(word),
		STR_ARG(mnemonic ? in_capitals(&test->arena, word) : opcode_nearest(word)));
}

static bool skip_block(Str *pattern, Str opening, Str closing)
{
	if (!str_consume(pattern, opening))
		return false;

	const char *end = str_find(*pattern, closing);

	*pattern = str_between(end ? end + closing.size : str_end(*pattern), str_end(*pattern));
	return true;
}

void lint_forbidden_opcodes(Test *test, Str pattern, bool literal, Loc elsewhere)
{
	for (char previous = ' '; pattern.size;) {
		if (!literal && (skip_block(&pattern, STR("{{"), STR("}}")) ||
				 skip_block(&pattern, STR("[["), STR("]]"))))
			continue;

		Str word = { pattern.data, 0 };

		while (word.size < pattern.size && is_word_char(pattern.data[word.size]))
			word.size++;
		/* After these stands the name of a symbol or of a register. */
		if (word.size && !strchr("@&%$.\"", previous))
			lint_word(test, word,
				  elsewhere ? elsewhere : source_loc(&test->source, word.data));
		previous = pattern.data[MAX(word.size, 1) - 1];
		pattern = str_drop(pattern, MAX(word.size, 1));
	}
}
