/* The immediates of INLINEASM in words, as comments and listings give them. */
#ifndef MIR_TEXT_SYNTAX_ASM_WORDS_H
#define MIR_TEXT_SYNTAX_ASM_WORDS_H

#include "mir/inline_asm.h"
#include "mir/text/syntax/spelling.h"

/* The flags of the statement, but for its dialect. */
extern const Spelling asm_flag_spellings[];

/* Each appends a space and a comment, if there is anything to say. */
void put_asm_flags_comment(Buffer *out, uint32_t flags);
void put_asm_group_comment(Buffer *out, AsmGroup group);

/* A group of no operands, from text such as "regdef:VGPR_32"; of GROUP_NONE if it is none. */
AsmGroup asm_group_from_text(Str text);

/* `title` is a class's name as in those comments.  An unknown one changes nothing. */
AsmGroup asm_group_with_class(AsmGroup group, Str title);

#endif
