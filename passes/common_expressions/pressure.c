/* Reusing a value keeps its register busy for longer, which can cost more than computing it. */
#include "passes/common_expressions/expressions.h"

/* A register with more users than this is taken to be crowded. */
enum { USER_LIMIT = 1024 };

static bool is_crowded(const Function *fn, Reg reg)
{
	const Instr *previous = nullptr;
	unsigned users = 0;

	for_each_real_use (use, fn, reg) {
		if (use->parent != previous && ++users > USER_LIMIT)
			return true;
		previous = use->parent;
	}
	return false;
}

/* What holds for every reader of a result. */
typedef struct {
	bool only_copy_it, read_kept_too;
} Readers;

static Readers readers_of(const Function *fn, Reg result, Reg kept)
{
	Readers readers = { true, kept != NO_REG };

	for_each_real_use (use, fn, result) {
		readers.only_copy_it &=
			instr_is_copy(use->parent) || use->parent->opcode == OP_SUBREG_TO_REG;
		readers.read_kept_too = readers.read_kept_too && instr_find_use(use->parent, kept);
		if (!readers.only_copy_it && !readers.read_kept_too)
			break;
	}
	return readers;
}

static bool reads_virtual_register(const Instr *instr)
{
	for_each_operand (operand, instr)
		if (is_use(operand) && is_virtual(operand))
			return true;
	return false;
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

/* Declines if `instr` costs less than holding its result in a register from block `from`. */
static Verdict check_costly(Pass *pass, const Instr *instr, const Block *from, Readers readers)
{
	const bool is_near = from == instr->block || block_has_successor(from, instr->block);

	if (instr_is(instr, TRAIT_cheap_as_move) && !is_near)
		return DECLINE(pass, "repeating it is cheaper than holding a register from bb.%u",
			       from->number);
	if (readers.only_copy_it && !reads_virtual_register(instr))
		return DECLINE(pass, "it is a constant that is only copied, so it can be made in "
				     "place of each copy");
	return APPLIED;
}

Verdict check_worth_hoisting(Pass *pass, const Block *above, const Operand *result)
{
	if (!reg_first_real_use(pass->fn, result->reg))
		return APPLIED;
	return check_costly(pass, result->parent, above, readers_of(pass->fn, result->reg, NO_REG));
}

Verdict check_worth_keeping(Expressions *all, const Operand *kept, const Operand *result)
{
	const Readers readers = readers_of(all->fn, result->reg, kept->reg);
	const Instr *repeat = result->parent;

	/* It is live at each of those readers anyway. */
	if (readers.read_kept_too && !is_crowded(all->fn, kept->reg))
		return APPLIED;
	if (check_costly(all->pass, repeat, kept->parent->block, readers) != APPLIED)
		return DECLINED;
	if (bitset_has(all->feeds_phi, reg_number(kept->reg)) &&
	    !is_used_in(all->fn, kept->reg, repeat->block))
		return DECLINE(all->pass,
			       "%s feeds a PHI and is not otherwise needed in this block",
			       describe_reg(all->pass, kept->reg));
	return APPLIED;
}
