/*
 * Physical registers are not in SSA form, so two equal instructions that name one agree only if
 * nothing writes it between them.
 */
#include "passes/common_expressions/expressions.h"

/* How many instructions a search passes before it gives up. */
enum { SEARCH_DISTANCE = 500 };

/* As in llc, an AND with $exec_lo does not count. */
static bool masks_with_exec(const Instr *instr)
{
	if (instr->opcode == OP_S_AND_B32 || instr->opcode == OP_S_AND_B64)
		for_each_operand (operand, instr)
			if (is_use(operand) && operand->reg == REG_EXEC)
				return true;
	return instr->opcode == OP_S_AND_SAVEEXEC_B32 || instr->opcode == OP_S_AND_SAVEEXEC_B64;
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
	if (!is_physical(operand) || is_def(operand))
		return false;
	if (operand->reg == REG_EXEC && is_implicit(operand) &&
	    instr_is(operand->parent, TRAIT_valu) && !result_shows_exec(operand->parent))
		return false;
	return !physical_never_changes(&all->physical, operand->reg);
}

bool physical_result_is_needed(const Operand *def)
{
	unsigned passed = 0;

	if (!is_def(def) || !is_physical(def) || is_dead(def))
		return false;
	for (const Instr *instr = def->parent->next; instr && passed < SEARCH_DISTANCE;
	     instr = bundle_next(instr)) {
		if (instr_is_debug(instr))
			continue;
		if (instr_find_use(instr, def->reg))
			return true;
		if (instr_modifies(instr, def->reg))
			return false;
		passed++;
	}
	return true;
}

typedef struct {
	RegList regs;
	bool allows_half_exec; /* a write to $exec_lo or $exec_hi does not count */
} Watch;

static bool disturbs(const Watch *watch, Reg watched, Reg written)
{
	return watch->allows_half_exec && watched == REG_EXEC ? written == REG_EXEC
							      : regs_overlap(watched, written);
}

static Verdict check_leaves_alone(Pass *pass, const Instr *instr, const Watch *watch)
{
	const RegList *watched = &watch->regs;

	for_each_operand (operand, instr) {
		if (operand->kind == OPERAND_REG_MASK)
			return DECLINE(pass, "a call on the way may change %s",
				       describe_reg(pass, watched->items[0]));
		if (!is_def(operand) || !is_physical(operand))
			continue;
		for_each (reg, watched)
			if (disturbs(watch, *reg, operand->reg))
				return DECLINE(pass, "%.*s writes %s on the way",
					       STR_ARG(opcode_name(instr->opcode)),
					       describe_reg(pass, operand->reg));
	}
	return APPLIED;
}

static Verdict check_undisturbed(Pass *pass, const Instr *earlier, const Instr *later,
				 const Watch *watch)
{
	const RegList *watched = &watch->regs;
	const BlockList *predecessors = &later->block->predecessors;
	unsigned passed = 0;

	if (!watched->count)
		return APPLIED;
	if (earlier->block != later->block &&
	    (predecessors->count != 1 || predecessors->items[0] != earlier->block))
		return DECLINE(pass, "%s may change on the way from bb.%u",
			       describe_reg(pass, watched->items[0]), earlier->block->number);
	for (const Instr *instr = earlier;;) {
		instr = bundle_next(instr) ? bundle_next(instr) : later->block->first;
		if (instr == later)
			return APPLIED;
		if (check_leaves_alone(pass, instr, watch) != APPLIED)
			return DECLINED;
		if (!instr_is_debug(instr) && ++passed == SEARCH_DISTANCE)
			return DECLINE(pass, "%s would have to last for %d instructions or more",
				       describe_reg(pass, watched->items[0]), SEARCH_DISTANCE);
	}
}

Verdict check_physical_sources(Expressions *all, const Instr *earlier, const Instr *later)
{
	/* Hoisting only adds an instruction; whether it may serve is asked again, strictly. */
	Watch watch = { .allows_half_exec = true };

	for_each_operand (operand, later)
		if (is_reg(operand) && !is_virtual(operand))
			vector_push(all->pass->scratch, &watch.regs, operand->reg);
	return check_undisturbed(all->pass, earlier, later, &watch);
}

Verdict check_physical_registers(Expressions *all, const Instr *earlier, const Instr *later)
{
	Pass *pass = all->pass;
	Watch watch = {};

	for_each_operand (operand, later) {
		if (is_changing_source(all, operand)) {
			if (instr_find_def(later, operand->reg))
				return DECLINE(pass, "it both reads and writes %s",
					       describe_reg(pass, operand->reg));
			vector_push(pass->scratch, &watch.regs, operand->reg);
		} else if (physical_result_is_needed(operand)) {
			if (earlier->block != later->block && operand->reg != REG_SCC)
				return DECLINE(pass, "%s would have to stay live from bb.%u",
					       describe_reg(pass, operand->reg),
					       earlier->block->number);
			vector_push(pass->scratch, &watch.regs, operand->reg);
		}
	}
	return check_undisturbed(pass, earlier, later, &watch);
}
