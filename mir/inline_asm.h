/*
 * The operands of INLINEASM: its text, flags for the whole statement, then groups.  A group is an
 * immediate, its word, and the operands that the word describes.
 */
#ifndef MIR_INLINE_ASM_H
#define MIR_INLINE_ASM_H

#include "mir/instr.h"

enum { ASM_TEXT_OPERAND, ASM_FLAGS_OPERAND, ASM_FIRST_GROUP };

typedef enum {
	ASM_SIDE_EFFECTS = 1 << 0,
	ASM_ALIGNS_STACK = 1 << 1,
	ASM_INTEL_DIALECT = 1 << 2,
	ASM_MAY_LOAD = 1 << 3,
	ASM_MAY_STORE = 1 << 4,
	ASM_CONVERGENT = 1 << 5,

	ASM_ALL_FLAGS = (1 << 6) - 1,
} AsmFlag;

typedef enum {
	GROUP_NONE,
	GROUP_USE,
	GROUP_DEF,
	GROUP_EARLY_CLOBBER,
	GROUP_CLOBBER,
	GROUP_IMMEDIATE,
	GROUP_MEMORY,
	GROUP_FUNCTION,
} AsmGroupKind;

/* A word, taken apart. */
typedef struct {
	AsmGroupKind kind;
	uint32_t size; /* in operands, without the word */
	/* If `is_tied`, a group's number; for memory, a constraint; else as the next two say. */
	uint32_t detail;
	bool is_tied;
} AsmGroup;

constexpr uint32_t GROUP_CLASS_MASK = 0x3fff;
constexpr uint32_t GROUP_FOLDABLE = 0x4000;

static inline AsmGroup asm_group(const Operand *word)
{
	const uint32_t bits = (uint32_t)word->imm;

	return (AsmGroup){ bits & 7, bits >> 3 & 0x1fff, bits >> 16 & 0x7fff, bits >> 31 };
}

static inline uint32_t asm_word(AsmGroup group)
{
	return group.kind | (group.size & 0x1fff) << 3 | (group.detail & 0x7fff) << 16 |
	       (uint32_t)group.is_tied << 31;
}

/* The class that the word names; NO_CLASS if it names none. */
static inline RegClass asm_group_class(AsmGroup group)
{
	const uint32_t number = group.detail & GROUP_CLASS_MASK;

	if (group.is_tied || group.kind == GROUP_IMMEDIATE || group.kind == GROUP_MEMORY)
		return NO_CLASS;
	return number < CLASS_COUNT ? (RegClass)number : NO_CLASS;
}

/* The word at `index`; nullptr if the groups have ended there. */
static inline const Operand *asm_word_at(const Instr *instr, unsigned index)
{
	return index < instr->operand_count && is_imm(&instr->operands[index])
		       ? &instr->operands[index]
		       : nullptr;
}

/* The index after a group, which in unverified code may lie past the operands. */
static inline unsigned asm_group_end(const Operand *word)
{
	return operand_index(word) + 1 + asm_group(word).size;
}

#define for_each_asm_word(word, instr)                                                             \
	for (const Operand *word = asm_word_at(instr, ASM_FIRST_GROUP); word;                      \
	     word = asm_word_at(instr, asm_group_end(word)))

#endif
