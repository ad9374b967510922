/*
 * A clause holds on to all that is live at its first load, and adds each load's results.  It is not
 * worth spilling for, nor worth starting just after registers were scarce.
 */
#include "mir/analysis/reserved.h"
#include "mir/function_limits.h"
#include "passes/form_clauses/clause.h"

static unsigned count_allocatable(const ReservedRegs *reserved, Reg first, Reg last)
{
	unsigned count = 0;

	for (Reg reg = first; reg <= last; reg++)
		count += !reg_is_reserved(reserved, reg);
	return count;
}

Budget budget_for(Arena *arena, const Function *fn, const Liveness *liveness)
{
	const ReservedRegs reserved = reserved_regs(fn);
	const Reg last_vgpr = REG_VGPR0 + function_vector_budget(fn).vgprs - 1;

	return (Budget){ .profile = compute_pressure(arena, fn, liveness),
			 .sgpr_limit = count_allocatable(&reserved, REG_SGPR0, REG_SGPR105) / 2,
			 .vector_limit = count_allocatable(&reserved, REG_VGPR0, last_vgpr) / 2 };
}

Pressure budget_restart(Former *former)
{
	Budget *budget = &former->budget;
	const Point start = point_of(former, former->clause.first);
	Pressure highest = budget->profile.during[start];

	if (budget->previous_start) {
		highest = pressure_max(highest, budget->previous_clause);
		for (Point point = point_of(former, budget->previous_start); point < start; point++)
			highest = pressure_max(highest, budget->profile.during[point]);
	}
	budget->previous_start = former->clause.first;
	budget->previous_clause = (Pressure){};
	budget->uncounted = start;
	budget->pressure = budget->profile.before[start];
	reg_table_clear(&budget->results);
	return highest;
}

/* llc counts one instruction for each load, so past an IMPLICIT_DEF or the like it runs behind. */
Pressure budget_charge(Former *former)
{
	Budget *budget = &former->budget;
	const Point start = point_of(former, former->clause.first);
	const Instr *instr = former->liveness.numbering.instrs[budget->uncounted++];

	for_each_operand (def, instr) {
		if (!is_def(def) || !is_virtual(def))
			continue;

		RegEntry *result = reg_table_add(former->pass->scratch, &budget->results, def->reg);
		const LaneMask before =
			result->lanes | reg_live_lanes(&former->liveness, def->reg, start);

		result->lanes = before | operand_lanes(former->fn, def);
		pressure_change(&budget->pressure, former->fn, def->reg, before, result->lanes);
	}
	return budget->pressure;
}

Verdict check_affordable(Former *former, Pressure pressure)
{
	Pass *pass = former->pass;
	Budget *budget = &former->budget;
	const unsigned occupancy = pressure_occupancy(former->fn, pressure);
	const unsigned least = function_least_occupancy(former->fn);
	const unsigned vectors = pressure_vector_share(pass->target, pressure);

	if (occupancy < least)
		return DECLINE(
			pass,
			"%u SGPRs and %u vector registers would cut occupancy to %u, below %u",
			pressure_sgprs(pressure), vectors, occupancy, least);
	if (vectors > budget->vector_limit)
		return DECLINE(pass, "%u vector registers would be live; half the budget is %u",
			       vectors, budget->vector_limit);
	if (pressure_sgprs(pressure) > budget->sgpr_limit)
		return DECLINE(pass, "%u SGPRs would be live; half the budget is %u",
			       pressure_sgprs(pressure), budget->sgpr_limit);
	budget->occupancy = occupancy;
	return APPLIED;
}
