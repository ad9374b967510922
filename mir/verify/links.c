/*
 * The lists that hold a function together: instructions in blocks, edges, ties, and each virtual
 * register's mentions.  The parser builds them soundly, so a fault here is a fault of a pass.
 */
#include "mir/verify/verifier.h"

static bool tie_is_mutual(const Operand *operand)
{
	return is_reg(operand) && operand->tie <= operand->parent->operand_count &&
	       operand_tied_to(operand)->tie == operand_index(operand) + 1;
}

/* Counts each virtual register's mentions into `mentions`. */
static void check_operand_links(Verifier *verifier, const Instr *instr, uint32_t *mentions)
{
	for_each_operand (operand, instr) {
		if (operand->parent != instr)
			refuse(verifier, instr->loc, "an operand belongs to another instruction");
		else if (is_tied(operand) && !tie_is_mutual(operand))
			refuse_operand(verifier, operand, "a tie that its partner returns");
		else if (is_use(operand) && instr_is_debug(instr) && !(operand->flags & FLAG_DEBUG))
			refuse_operand(verifier, operand, "the debug-use flag on it");
		else if (is_virtual(operand))
			mentions[reg_number(operand->reg)]++;
	}
}

static bool joins_next(const Instr *instr)
{
	return instr && instr->flags & INSTR_BUNDLED_WITH_NEXT;
}

static void check_instr_links(Verifier *verifier, const Block *block, uint32_t *mentions)
{
	const Instr *previous = nullptr;

	for_each_instr (instr, block) {
		if (instr->block != block || instr->previous != previous) {
			refuse(verifier, instr->loc, "this instruction is badly linked into %s",
			       block_text(verifier, block));
			return;
		}
		if (joins_next(previous) != ((instr->flags & INSTR_BUNDLED_WITH_PREVIOUS) != 0))
			refuse(verifier, instr->loc,
			       "this and the instruction before disagree on being bundled");
		check_operand_links(verifier, instr, mentions);
		previous = instr;
	}
	if (block->last != previous || joins_next(previous))
		refuse(verifier, block->loc, "%s does not end where its last instruction does",
		       block_text(verifier, block));
}

static void check_edge_links(Verifier *verifier)
{
	uint32_t *arrivals = ARENA_ARRAY(&verifier->arena, uint32_t, verifier->fn->block_count);

	for_each_block (block, verifier->fn)
		for_each (edge, &block->successors)
			arrivals[edge->block->number]++;
	for_each_block (block, verifier->fn)
		if (arrivals[block->number] != block->predecessors.count)
			refuse(verifier, block->loc,
			       "%s lists %u predecessors, but %u edges lead to it",
			       block_text(verifier, block), block->predecessors.count,
			       arrivals[block->number]);
}

static bool is_in_place(const Operand *mention, Reg reg)
{
	const Instr *instr = mention->parent;

	return is_reg(mention) && mention->reg == reg && instr->block &&
	       mention >= instr->operands && mention < instr->operands + instr->operand_count;
}

static bool mentions_are_sound(const VirtualReg *info, Reg reg, uint32_t count)
{
	const Operand *previous = nullptr;

	for (const Operand *mention = info->mentions; mention; mention = mention->next_mention) {
		if (!count-- || !is_in_place(mention, reg) ||
		    (is_kill(mention) && !info->may_have_kills))
			return false;
		if (previous && (mention->previous_mention != previous ||
				 (is_def(mention) && !is_def(previous))))
			return false;
		previous = mention;
	}
	return !count && (!previous || info->mentions->previous_mention == previous);
}

bool check_links(Verifier *verifier)
{
	const Function *fn = verifier->fn;
	uint32_t *mentions = ARENA_ARRAY(&verifier->arena, uint32_t, fn->regs.count);

	for_each_block (block, fn)
		check_instr_links(verifier, block, mentions);
	check_edge_links(verifier);
	for (uint32_t i = 0; i < fn->regs.count && !verifier->refusals; i++)
		if (!mentions_are_sound(&fn->regs.items[i], virtual_reg(i), mentions[i]))
			refuse(verifier, fn->regs.items[i].loc,
			       "the list of the mentions of %%%u does not match the %u in the "
			       "function",
			       i, mentions[i]);
	return !verifier->refusals;
}
