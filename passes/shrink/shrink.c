/*
 * si-shrink-instructions: give each instruction the shortest encoding that can express it.
 *
 * Many short encodings tie their result to a source, or fix a register to be $vcc.  So the pass
 * runs twice: before register allocation it leaves hints that favour such choices, and afterwards
 * it shrinks the instructions whose registers came out right.
 */
#include "passes/shrink/shrink.h"

static void shrink(Pass *pass, Instr *instr)
{
	if (instr->opcode == OP_S_MOV_B32 || instr->opcode == OP_V_MOV_B32_e32)
		shrink_constant_move(pass, instr);
	if (instr_is(instr, TRAIT_swappable_move))
		shrink_exchange(pass, instr);
	else if (instr_is(instr, TRAIT_sop2) || instr_is(instr, TRAIT_sopc))
		shrink_scalar(pass, instr);
	else if (instr_is(instr, TRAIT_mimg))
		shrink_image(pass, instr);
	else if (instr_is(instr, TRAIT_vop3))
		shrink_vop3(pass, instr);
}

/* Rules erase instructions on either side of the current one. */
static Instr *next_surviving(const Instr *instr)
{
	Instr *next = instr->next;

	while (next && !next->block)
		next = next->next;
	return next;
}

void shrink_instructions(Pass *pass, Function *fn)
{
	for_each_block (block, fn)
		for (Instr *instr = block->first; instr; instr = next_surviving(instr))
			if (!(instr->flags & INSTR_BUNDLED))
				shrink(pass, instr);
}
