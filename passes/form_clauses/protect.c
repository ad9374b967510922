/* The edits for a finished clause: its KILLs, and the occupancy that they leave. */
#include "mir/function_limits.h"
#include "passes/form_clauses/clause.h"

/* As in llc, what follows a block's last instruction is the next block in the layout. */
static Point point_after_clause(const Former *former)
{
	const Point next = point_of(former, former->clause.last) + 1;

	return former->liveness.numbering.instrs[next] ? next : next + 1;
}

static bool is_tracked_by_lane(const Former *former, Reg reg)
{
	return former->liveness.has_parts[reg_number(reg)] ||
	       former->inherits_parts[reg_number(reg)];
}

static void forget_inherited_parts(const Former *former, const RegTable *table)
{
	for_each (entry, &table->entries)
		if (reg_is_virtual(entry->reg))
			former->inherits_parts[reg_number(entry->reg)] = false;
}

static LaneMask lanes_dying_in_clause(const Former *former, Reg reg)
{
	const Liveness *liveness = &former->liveness;
	const LaneMask before =
		is_tracked_by_lane(former, reg)
			? reg_live_lanes(liveness, reg, point_of(former, former->clause.first))
			: reg_lanes(former->fn, reg);

	return before & ~reg_live_lanes(liveness, reg, point_after_clause(former));
}

/* The register now lives on through any write of the clause, which may no longer be `undef`. */
static void clear_end_flags(const Former *former, Reg reg)
{
	const Clause *clause = &former->clause;

	reg_clear_kills(former->fn, reg);
	if (!reg_table_lanes(&clause->writes, reg))
		return;
	for (const Instr *instr = clause->first; instr != clause->last->next; instr = instr->next)
		for_each_operand (def, instr)
			if (is_def(def) && def->reg == reg)
				operand_set_flags(def, FLAG_UNDEF, false);
}

static void build_kill(const Former *former, const RegEntry *read, LaneMask lanes)
{
	const Cursor after = cursor_without_debug_location(cursor_after(former->clause.last));
	const OperandFlags flags = read->flags & (FLAG_IMPLICIT | FLAG_UNDEF);
	const RegClass whole = reg_class(former->fn, read->reg);
	Instr *kill = instr_create(after, OP_KILL, 1);

	if (!is_tracked_by_lane(former, read->reg)) {
		instr_append(kill, reg_operand(read->reg, NO_SUBREG, flags));
		return;
	}
	for (Subreg part; (part = class_widest_part_within(whole, lanes));
	     lanes &= ~subreg_lanes(part))
		instr_append(kill, reg_operand(read->reg, part, flags));
}

/* False if the register needs no KILL, because it outlives the clause anyway or is physical. */
static bool keep_live(Former *former, const RegEntry *read)
{
	const LaneMask dying =
		reg_is_virtual(read->reg) ? lanes_dying_in_clause(former, read->reg) : 0;

	if (!dying)
		return false;
	build_kill(former, read, dying);
	if (read->flags & FLAG_UNDEF)
		return true;

	const LaneMask live =
		reg_live_lanes(&former->liveness, read->reg, point_of(former, former->clause.last));

	clear_end_flags(former, read->reg);
	pressure_change(&former->budget.previous_clause, former->fn, read->reg, live, live | dying);
	return true;
}

/*
 * %1 = GLOBAL_LOAD_DWORD %0, 0            %1 = GLOBAL_LOAD_DWORD %0, 0
 * %2 = GLOBAL_LOAD_DWORD %0, 4     =>     %2 = GLOBAL_LOAD_DWORD %0, 4
 *                                         KILL %0
 */
CLAUSE_RULE(keep_operands_live, "add a KILL after a clause for each operand that dies within it");
static Verdict keep_operands_live(Former *former)
{
	const Clause *clause = &former->clause;
	const Point last = point_of(former, clause->last);
	unsigned kept = 0;

	former->budget.previous_clause = former->budget.profile.during[last];
	for_each (slot, &clause->reads.slots)
		if (slot->number)
			kept += keep_live(former, &clause->reads.entries.items[slot->number - 1]);
	if (!kept)
		return DECLINE(former->pass, "no virtual register dies within the %u loads",
			       clause->length);
	forget_inherited_parts(former, &clause->reads);
	forget_inherited_parts(former, &clause->writes);
	return APPLIED_AS(former->pass, "%u of the registers that the %u loads read", kept,
			  clause->length);
}

CLAUSE_RULE(lower_occupancy, "record the occupancy that a clause leaves a memory-bound function");
static Verdict lower_occupancy(Former *former)
{
	FunctionInfo *info = &former->fn->info;
	const unsigned before = info->occupancy, after = former->budget.occupancy;

	if (function_least_occupancy(former->fn) == before)
		return UNRELATED;
	if (after >= before)
		return DECLINE(former->pass, "the clause leaves room for all %u waves", before);
	info->occupancy = after;
	return APPLIED_AS(former->pass, "from %u to %u", before, after);
}

void protect_clause(Former *former)
{
	TRY_WITH(former->pass, lower_occupancy, former->clause.first, former);
	TRY_WITH(former->pass, keep_operands_live, former->clause.first, former);
}
