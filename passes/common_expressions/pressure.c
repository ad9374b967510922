/* Reusing a value keeps its register busy for longer, which can cost more than computing it. */
#include "passes/common_expressions/expressions.h"

/* A register with more users than this is taken to be crowded. */
enum { USER_LIMIT = 1024 };

/* Whether `kept` is live at every use of `dropped` anyway. */
static bool already_reaches_uses(const Function *fn, Reg kept, Reg dropped)
{
	const Instr *previous = nullptr;
	unsigned users = 0;

	for_each_real_use (use, fn, dropped)
		if (!instr_find_use(use->parent, kept))
			return false;
	for_each_real_use (use, fn, kept) {
		if (use->parent != previous && ++users > USER_LIMIT)
			return false;
		previous = use->parent;
	}
	return true;
}

static bool reads_virtual_register(const Instr *instr)
{
	for_each_operand (operand, instr)
		if (is_use(operand) && is_virtual(operand))
			return true;
	return false;
}

static bool is_only_copied(const Function *fn, Reg reg)
{
	for_each_real_use (use, fn, reg)
		if (!instr_is_copy(use->parent) && use->parent->opcode != OP_SUBREG_TO_REG)
			return false;
	return true;
}

/* Either list may be long, so the two are searched in step. */
static bool is_used_in(const Function *fn, Reg reg, const Block *block)
{
	const Instr *instr = block->first;

	for_each_real_use (use, fn, reg) {
		if (!instr)
			return false;
		if (use->parent->block == block ||
		    (!instr_is_debug(instr) && instr_find_use(instr, reg)))
			return true;
		instr = instr->next;
	}
	return false;
}

static Verdict check_stretch(Expressions *all, Reg kept, const Block *from, const Operand *result)
{
	Pass *pass = all->pass;
	const Instr *instr = result->parent;

	if (instr_is(instr, TRAIT_cheap_as_move) && from != instr->block &&
	    !block_has_successor(from, instr->block))
		return DECLINE(pass, "repeating it is cheaper than holding a register from bb.%u",
			       from->number);
	if (!reads_virtual_register(instr) && is_only_copied(all->fn, result->reg))
		return DECLINE(pass, "it is a constant that is only copied, so it can be made in "
				     "place of each copy");
	if (kept && bitset_has(all->feeds_phi, reg_number(kept)) &&
	    !is_used_in(all->fn, kept, instr->block))
		return DECLINE(pass, "%s feeds a PHI and is not otherwise needed in this block",
			       describe_reg(pass, kept));
	return APPLIED;
}

Verdict check_worth_keeping(Expressions *all, Reg kept, const Block *from, const Operand *result)
{
	if (!kept && !reg_first_real_use(all->fn, result->reg))
		return APPLIED;
	if (kept && already_reaches_uses(all->fn, kept, result->reg))
		return APPLIED;
	return check_stretch(all, kept, from, result);
}
