/* What the control-flow graph has to say about reading a register further from its definition. */
#include "passes/fold_operands/fold.h"

Verdict check_loop_exit(Folder *folder, const Offer *offer)
{
	const Operand *source = &offer->value.operand;
	const Instr *move = offer->value.move;
	const Reg copy = move->operands[0].reg;

	if (!is_reg(source) || reg_is_sgpr(folder->fn, copy) ||
	    !lanes_see_different_rounds(&folder->graph, source->reg, move->block,
					offer->place.instr->block))
		return APPLIED;
	return DECLINE(
		folder->pass,
		"%s keeps the value with which each lane left the loop, and %s only the last",
		describe_reg(folder->pass, copy), describe_reg(folder->pass, source->reg));
}

bool repeats_without(Folder *folder, const Block *inner, const Block *outer)
{
	if (inner == outer)
		return false;

	const LoopForest *forest = &analysed_graph(&folder->graph)->forest;
	const Loop *loop = block_loop(forest, inner);

	return loop && !loop_contains(forest, loop, outer);
}

/* Searches both ways at once, so that the cost is the distance between the two. */
static bool precedes(const Instr *first, const Instr *second)
{
	const Instr *forward = first, *backward = first;

	while (forward && forward != second && backward != second) {
		forward = forward->next;
		backward = backward ? backward->previous : nullptr;
	}
	return forward == second && first != second;
}

static bool may_come_before(Folder *folder, const Instr *killer, const Block *block,
			    const Instr *user)
{
	if (killer->block == block)
		return !user || precedes(killer, user);
	return !block_dominates(&analysed_graph(&folder->graph)->dominators, block, killer->block);
}

void keep_alive_until(Folder *folder, Reg reg, const Block *block, const Instr *user)
{
	if (!reg_is_virtual(reg) || !reg_info(folder->fn, reg)->may_have_kills)
		return;
	reg_info(folder->fn, reg)->may_have_kills = false;
	for_each_use (use, folder->fn, reg)
		if (is_kill(use))
			operand_set_flags(use, FLAG_KILL,
					  !may_come_before(folder, use->parent, block, user));
}
