/*
 * The immediates of INLINEASM.  Its second operand holds flags for the whole statement.  After
 * that, each group of operands starts with a word that gives the group's kind, size and constraint.
 */
#ifndef MIR_TEXT_SYNTAX_ASM_WORDS_H
#define MIR_TEXT_SYNTAX_ASM_WORDS_H

#include "mir/support/buffer.h"
#include "mir/text/syntax/spelling.h"

/* The flags of the statement, but for its dialect. */
extern const Spelling asm_flag_spellings[];

enum { ASM_INTEL_DIALECT = 4, ASM_COUNT_SHIFT = 3 };

/*
 * The comment that explains operand `index` of inline assembly, which must be the next that takes
 * one.  Returns the index of the one after it.
 */
unsigned print_asm_comment(Buffer *out, const Instr *instr, unsigned index);

/* The word of a group of no operands, from text such as "regdef:VGPR_32"; 0 if it is none. */
uint32_t asm_group_from_text(Str text);

/* `title` is a class's name as in those comments.  An unknown one changes nothing. */
uint32_t asm_group_with_class(uint32_t word, Str title);

#endif
