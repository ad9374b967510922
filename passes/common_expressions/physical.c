/*
 * Physical registers are not in SSA form, so two equal instructions that name one agree only if
 * nothing writes it between them.
 */
#include "passes/common_expressions/expressions.h"

/* How many instructions a search passes before it gives up. */
enum { SEARCH_DISTANCE = 500 };

/* ---- The sources that count ---- */

/* As in llc, an AND with $exec_lo does not count. */
static bool masks_with_exec(const Instr *instr)
{
	if (instr_is(instr, TRAIT_scalar_and))
		for_each_operand (operand, instr)
			if (is_use(operand) && operand->reg == REG_EXEC)
				return true;
	return instr_is(instr, TRAIT_narrows_exec) && !instr_is(instr, TRAIT_terminator);
}

/* A comparison clears the bits of inactive lanes, which matters unless they are masked anyway. */
static bool result_shows_exec(const Instr *instr)
{
	if (!instr_is(instr, TRAIT_compare))
		return instr->opcode == OP_V_READFIRSTLANE_B32;

	const Operand *result = instr_named(instr, NAME_sdst);

	if (!result || !is_virtual(result))
		return true;
	for_each_real_use (use, instr_function(instr), result->reg)
		if (!masks_with_exec(use->parent))
			return true;
	return false;
}

/* To most vector instructions, $exec only says which lanes need the result. */
static bool is_changing_source(Expressions *all, const Operand *operand)
{
	if (operand->reg == REG_EXEC && is_implicit(operand) &&
	    instr_is(operand->parent, TRAIT_valu) && !result_shows_exec(operand->parent))
		return false;
	return !physical_never_changes(&all->physical, operand->reg);
}

/* ---- The way on from an instruction: the rest of its block, then perhaps one successor ---- */

typedef struct {
	const Instr *at;
	const Block *next_block;
	unsigned steps;
} Way;

/* False where the way, or the search, ends.  Debug instructions do not count. */
static bool advance(Way *way)
{
	do {
		way->at = bundle_next(way->at);
		if (!way->at && way->next_block) {
			way->at = way->next_block->first;
			way->next_block = nullptr;
		}
	} while (way->at && instr_is_debug(way->at));
	return way->at && way->steps++ < SEARCH_DISTANCE;
}

bool physical_result_is_needed(const Operand *def)
{
	if (!is_def(def) || !is_physical(def) || is_dead(def))
		return false;
	for (Way way = { .at = def->parent }; advance(&way) && !instr_find_use(way.at, def->reg);)
		if (instr_modifies(way.at, def->reg))
			return false;
	return true;
}

typedef enum { ANY_WRITE, WHOLE_WRITE } Strictness;

/* A call's register mask counts whatever it preserves. */
static const Operand *overwrite_in(const Instr *instr, Reg physical, Strictness strictness)
{
	for_each_operand (operand, instr)
		if (operand->kind == OPERAND_REG_MASK ||
		    (is_def(operand) &&
		     (strictness == WHOLE_WRITE ? operand->reg == physical
						: regs_overlap(operand->reg, physical))))
			return operand;
	return nullptr;
}

/* Whether the register that `operand` names is still what it was just after `earlier`. */
static Verdict check_lasts(Pass *pass, const Instr *earlier, const Operand *operand,
			   Strictness strictness)
{
	const Block *block = operand->parent->block;
	const Reg reg = operand->reg;

	if (earlier->block != block &&
	    (block->predecessors.count != 1 || block->predecessors.items[0] != earlier->block))
		return DECLINE(pass, "%s may change on the way from bb.%u", describe_reg(pass, reg),
			       earlier->block->number);
	for (Way way = { .at = earlier, .next_block = block }; advance(&way);) {
		if (way.at == operand->parent)
			return APPLIED;

		const Operand *write = overwrite_in(way.at, reg, strictness);

		if (write && !is_reg(write))
			return DECLINE(pass, "a call on the way may change %s",
				       describe_reg(pass, reg));
		if (write)
			return DECLINE(pass, "%s writes %s on the way",
				       describe_opcode(pass, way.at->opcode),
				       describe_reg(pass, write->reg));
	}
	return DECLINE(pass, "%s would have to last for %d instructions or more",
		       describe_reg(pass, reg), SEARCH_DISTANCE);
}

/* Hoisting only adds an instruction, and whether that may serve is asked again, strictly. */
Verdict check_physical_sources(Pass *pass, const Instr *earlier, const Instr *later)
{
	for_each_operand (operand, later)
		if (is_reg(operand) && !is_virtual(operand) &&
		    check_lasts(pass, earlier, operand,
				operand->reg == REG_EXEC ? WHOLE_WRITE : ANY_WRITE) != APPLIED)
			return DECLINED;
	return APPLIED;
}

Verdict check_physical_operand(Expressions *all, const Instr *earlier, const Operand *operand)
{
	Pass *pass = all->pass;
	const Instr *later = operand->parent;

	if (is_def(operand) ? !physical_result_is_needed(operand)
			    : !is_changing_source(all, operand))
		return APPLIED;
	if (!is_def(operand) && instr_find_def(later, operand->reg))
		return DECLINE(pass, "it both reads and writes %s",
			       describe_reg(pass, operand->reg));
	if (is_def(operand) && earlier->block != later->block && operand->reg != REG_SCC)
		return DECLINE(pass, "%s would have to stay live from bb.%u",
			       describe_reg(pass, operand->reg), earlier->block->number);
	return check_lasts(pass, earlier, operand, ANY_WRITE);
}
