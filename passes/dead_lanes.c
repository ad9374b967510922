/*
 * Mark results dead and operands undef where no lane that matters passes through them.
 *
 * Tuples are built and taken apart by copies, so a register can look used although its lanes only
 * travel to parts that nothing reads.  The flags let later passes drop such lanes' live ranges.
 */
#include <inttypes.h>

#include "mir/analysis/lane_flow.h"
#include "passes/pass.h"

#define LANE_RULE(name, description) RULE("detect-dead-lanes", name, description)

static LaneMask used_lanes(const LaneFlow *flow, const Operand *operand)
{
	return flow->used[reg_number(operand->reg)];
}

LANE_RULE(mark_unused_result, "mark a result dead if none of its lanes is used");
static Verdict mark_unused_result(Pass *pass, const LaneFlow *flow, const Operand *def)
{
	if (used_lanes(flow, def))
		return DECLINE(pass, "lanes 0x%" PRIX64 " of %s are used", used_lanes(flow, def),
			       describe_reg(pass, def->reg));
	operand_set_flags(def, FLAG_DEAD, true);
	return APPLIED_AS(pass, "%s", describe_reg(pass, def->reg));
}

LANE_RULE(mark_empty_read, "mark an operand undef if none of its lanes is both defined and used");
static Verdict mark_empty_read(Pass *pass, const LaneFlow *flow, const Operand *operand)
{
	/* A write to one part carries the others through. */
	const LaneMask read = subreg_lanes(operand->subreg) |
			      (is_def(operand) ? lanes_used_after(flow, operand) : 0);
	const LaneMask lanes =
		read & used_lanes(flow, operand) & flow->defined[reg_number(operand->reg)];

	if (lanes)
		return DECLINE(pass, "lanes 0x%" PRIX64 " of %s are defined and used", lanes,
			       describe_reg(pass, operand->reg));
	operand_set_flags(operand, FLAG_UNDEF, true);
	return APPLIED_AS(pass, "%s", describe_reg(pass, operand->reg));
}

LANE_RULE(mark_unused_input, "mark the input of a copy undef if the lanes it fills are not used");
static Verdict mark_unused_input(Pass *pass, const LaneFlow *flow, const Operand *input)
{
	const Reg result = input->parent->operands[0].reg;

	if (!operand_is_moved(input) || !reg_only_definition(pass->fn, result))
		return UNRELATED;
	if (moved_lanes_are_used(flow, input))
		return DECLINE(pass, "what %s puts into %s is used", describe_reg(pass, input->reg),
			       describe_reg(pass, result));
	operand_set_flags(input, FLAG_UNDEF, true);
	return APPLIED_AS(pass, "%s", describe_reg(pass, input->reg));
}

/* Returns whether it took away a use that the analysis had counted. */
static bool mark_operands(Pass *pass, const LaneFlow *flow, const Instr *instr)
{
	bool is_outdated = false;

	for_each_operand (operand, instr) {
		if (!is_virtual(operand))
			continue;
		if (is_def(operand) && !is_dead(operand))
			TRY_WITH(pass, mark_unused_result, instr, pass, flow, operand);
		if (operand_reads(operand) &&
		    !TRY_WITH(pass, mark_empty_read, instr, pass, flow, operand) &&
		    TRY_WITH(pass, mark_unused_input, instr, pass, flow, operand))
			is_outdated |= move_crosses(operand);
	}
	return is_outdated;
}

static bool mark_function(Pass *pass, CrossingPolicy policy)
{
	Arena arena = {};
	const LaneFlow flow = compute_lane_flow(&arena, pass->fn, policy);
	bool is_outdated = false;

	for_each_block (block, pass->fn)
		for (const Instr *instr = block->first; instr; instr = bundle_next(instr))
			is_outdated |= mark_operands(pass, &flow, instr);
	arena_release(&arena);
	return is_outdated;
}

/*
 * Each round removes one link from a chain of unused crossing copies, and llc's flags depend on
 * the number of rounds.  A chain longer than compilers leave goes at once, to keep the cost linear.
 */
void detect_dead_lanes(Pass *pass, Function *)
{
	enum { MOST_ROUNDS = 16 };

	for (unsigned round = 0; round < MOST_ROUNDS; round++)
		if (!mark_function(pass, CROSSING_USES_ALWAYS))
			return;
	mark_function(pass, CROSSING_USES_IF_USED);
}
