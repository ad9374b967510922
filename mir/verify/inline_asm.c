/* Inline assembly: whether its words describe the operands that it has. */
#include "mir/inline_asm.h"
#include "mir/verify/verifier.h"

/* What is in no group is a clobber, but for the statement's place in the source. */
static void check_ungrouped(Verifier *verifier, const Instr *instr, unsigned first)
{
	for (unsigned i = first; i < instr->operand_count; i++) {
		const Operand *operand = &instr->operands[i];

		if (!is_implicit(operand) && (i != first || operand->kind != OPERAND_METADATA))
			refuse_operand(verifier, operand,
				       "only implicit registers after the last group");
	}
}

void check_asm_shape(Verifier *verifier, const Instr *instr)
{
	unsigned grouped = ASM_FIRST_GROUP;

	if (instr->operand_count < grouped) {
		refuse(verifier, instr->loc, "%s has %u operands; expected at least text and flags",
		       opcode_text(verifier, instr), instr->operand_count);
		return;
	}

	const Operand *text = &instr->operands[ASM_TEXT_OPERAND];
	const Operand *flags = &instr->operands[ASM_FLAGS_OPERAND];

	if (text->kind != OPERAND_EXTERNAL_SYMBOL)
		refuse_operand(verifier, text, "the text, written &\"...\"");
	if (!is_imm(flags) || flags->imm & ~(int64_t)ASM_ALL_FLAGS)
		refuse_operand(verifier, flags, "flags from 0 to %d", ASM_ALL_FLAGS);
	for_each_asm_word (word, instr) {
		grouped = asm_group_end(word);
		if (grouped > instr->operand_count)
			refuse_operand(verifier, word, "the %u operands that it announces",
				       asm_group(word).size);
	}
	check_ungrouped(verifier, instr, grouped);
}

void check_asm_targets(Verifier *verifier, const Instr *instr)
{
	for_each_operand (operand, instr)
		if (operand->kind == OPERAND_BLOCK &&
		    !block_has_successor(instr->block, operand->block))
			complain_of(verifier, operand, "a successor of %s",
				    block_text(verifier, instr->block));
}
