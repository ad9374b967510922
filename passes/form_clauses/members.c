/* Which loads the hardware can replay together. */
#include "passes/form_clauses/clause.h"

void clause_begin(Clause *clause, Instr *first)
{
	clause->first = first;
	clause->length = 0;
	reg_table_clear(&clause->reads);
	reg_table_clear(&clause->writes);
}

void clause_add(Arena *arena, Clause *clause, Instr *load)
{
	for_each_operand (operand, load) {
		if (!is_reg(operand) || !operand->reg)
			continue;

		RegEntry *entry = reg_table_add(
			arena, is_def(operand) ? &clause->writes : &clause->reads, operand->reg);

		entry->lanes |= subreg_lanes(operand->subreg);
		entry->flags |= operand->flags;
	}
	clause->last = load;
	clause->length++;
}

Verdict check_replayable(Pass *pass, const Instr *load)
{
	static const struct {
		Trait trait;
		char reason[40];
	} effects[] = {
		{ TRAIT_atomic_return, "an atomic cannot be replayed" },
		{ TRAIT_atomic_no_return, "an atomic cannot be replayed" },
		{ TRAIT_may_store, "the instruction also writes memory" },
	};

	if (load->flags & INSTR_BUNDLED)
		return DECLINE(pass, "the load is in a bundle");
	for (size_t i = 0; i < COUNT_OF(effects); i++)
		if (instr_is(load, effects[i].trait))
			return DECLINE(pass, "%s", effects[i].reason);
	if (instr_explicit_def_count(load))
		for_each_operand (use, load)
			if (is_use(use) && use->reg == load->operands[0].reg)
				return DECLINE(pass, "the load overwrites its own operand %s",
					       describe_reg(pass, use->reg));
	return APPLIED;
}

static bool touches(const RegTable *table, const Operand *operand)
{
	return reg_table_lanes(table, operand->reg) & subreg_lanes(operand->subreg);
}

static Verdict check_operand(Pass *pass, const Clause *clause, const Operand *operand)
{
	if (is_def(operand) && touches(&clause->reads, operand))
		return DECLINE(pass, "the load overwrites %s, which the clause reads",
			       describe_reg(pass, operand->reg));
	if (is_use(operand) && touches(&clause->writes, operand))
		return DECLINE(pass, "the load reads %s, which the clause loads",
			       describe_reg(pass, operand->reg));
	if (is_tied(operand))
		return DECLINE(pass, "%s is tied, so one register is both read and written",
			       describe_reg(pass, operand->reg));
	return is_frame_index(operand)
		       ? DECLINE(pass, "a frame index may yet expand into more instructions")
		       : APPLIED;
}

Verdict check_independent(Pass *pass, const Clause *clause, const Instr *load)
{
	for_each_operand (operand, load)
		if (check_operand(pass, clause, operand) != APPLIED)
			return DECLINED;
	return APPLIED;
}
