#include "mir/text/syntax/successors.h"

static void add(ImpliedSuccessors *implied, const Block *block, Block *successor)
{
	if (implied->listed_for[successor->number] == block)
		return;
	implied->listed_for[successor->number] = block;
	vector_push(implied->arena, &implied->blocks, successor);
}

bool find_implied_successors(ImpliedSuccessors *implied, const Block *block)
{
	bool reaches_end = true;

	if (!implied->listed_for)
		implied->listed_for =
			ARENA_ARRAY(implied->arena, const Block *, block->function->block_count);
	implied->blocks.count = 0;
	for (const Instr *instr = block->first; instr; instr = bundle_next(instr)) {
		if (!instr_is_debug(instr) && instr->opcode != OP_PSEUDO_PROBE)
			reaches_end = !bundle_has(instr, TRAIT_barrier);
		if (instr_is_phi(instr))
			continue;
		for_each_operand (operand, instr)
			if (operand->kind == OPERAND_BLOCK)
				add(implied, block, operand->block);
	}
	if (reaches_end && block->next)
		add(implied, block, block->next);
	return reaches_end && !block->next;
}
