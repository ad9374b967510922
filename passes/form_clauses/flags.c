/*
 * From here on, live ranges say where values end, so kill flags go and unread results are marked.
 * This happens whether or not any clause forms.
 */
#include "passes/form_clauses/flags.h"

#include "mir/analysis/reserved.h"
#include "mir/target/halves.h"

/* The halves of allocatable registers that hold a value on entry.  Only they are tracked. */
static const uint64_t *entry_halves(Arena *arena, const Function *fn)
{
	const ReservedRegs reserved = reserved_regs(fn);
	uint64_t *halves = bitset_new(arena, HALF_COUNT);

	for_each_block (block, fn) {
		if (block->previous && !(block->flags & BLOCK_LANDING_PAD))
			continue;
		for_each (live_in, &block->live_ins)
			halves_add(halves, live_in->reg);
	}
	for (size_t word = 0; word < COUNT_OF(reserved.halves); word++)
		halves[word] &= ~reserved.halves[word];
	return halves;
}

static bool is_tracked(const uint64_t *halves, Reg reg)
{
	return reg_is_physical(reg) ? halves_meet(halves, reg) : reg != NO_REG;
}

CLAUSE_RULE(drop_kill_flag, "drop the kill flag of a register whose live range is tracked");
static Verdict drop_kill_flag(Pass *pass, const uint64_t *halves, const Operand *use)
{
	if (!is_tracked(halves, use->reg))
		return DECLINE(pass,
			       "%s is reserved or holds no value on entry, so it is not tracked",
			       describe_reg(pass, use->reg));
	operand_set_flags(use, FLAG_KILL, false);
	return APPLIED_AS(pass, "%s", describe_reg(pass, use->reg));
}

static void drop_kill_flags(Pass *pass)
{
	const uint64_t *halves = entry_halves(pass->scratch, pass->fn);

	for_each_block (block, pass->fn)
		for_each_instr (instr, block)
			for_each_operand (operand, instr)
				if (is_kill(operand) && !(operand->flags & FLAG_DEBUG))
					TRY_WITH(pass, drop_kill_flag, instr, pass, halves,
						 operand);
}

/* %1 = ...   =>   dead %1 = ... */
CLAUSE_RULE(mark_unread_result, "mark a result dead if no path leads to a read of it");
static Verdict mark_unread_result(Pass *pass, const Operand *def)
{
	if (def->parent->flags & INSTR_BUNDLED_WITH_PREVIOUS)
		return DECLINE(pass, "the first instruction of a bundle speaks for all of it");
	operand_set_flags(def, FLAG_DEAD, true);
	return APPLIED_AS(pass, "%s", describe_reg(pass, def->reg));
}

/* Returns whether some definition is never read. */
static bool flag_definitions(Pass *pass, const Numbering *numbering, Reg reg, LiveRange range)
{
	bool some_are_unread = false;

	for_each_def (def, pass->fn, reg) {
		if (live_lanes_at(range, instr_point(numbering, def->parent) + 1))
			continue;
		some_are_unread = true;
		if (!is_dead(def))
			TRY_WITH(pass, mark_unread_result, def->parent, pass, def);
	}
	return some_are_unread;
}

RegList settle_liveness_flags(Pass *pass)
{
	const Function *fn = pass->fn;
	const Numbering numbering = number_instructions(pass->scratch, fn);
	RangeFinder *finder = range_finder_create(pass->scratch, fn, &numbering);
	RegList pieces = {};
	Separator separator = { .pass = pass,
				.numbering = &numbering,
				.pieces_with_parts = &pieces };
	const uint32_t reg_count = fn->regs.count;

	drop_kill_flags(pass);
	for (uint32_t number = 0; number < reg_count; number++) {
		const Reg reg = virtual_reg(number);
		const LiveRange range = find_live_range(finder, reg, TRACK_WHOLE);

		if (flag_definitions(pass, &numbering, reg, range) && !reg_only_definition(fn, reg))
			TRY_WITH(pass, separate_values, reg_definition(fn, reg), &separator, reg,
				 range);
	}
	return pieces;
}
