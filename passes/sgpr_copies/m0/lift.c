/* Moves each load of $m0 up its block, so that its first reader need not wait for it. */
#include "mir/analysis/opening.h"
#include "passes/sgpr_copies/m0/loads.h"

enum { LIFT_DISTANCE = 50 };

static bool stops_lift(const Instr *instr)
{
	return instr_is_phi(instr) || instr_is(instr, TRAIT_terminator) ||
	       instr_is(instr, TRAIT_position_marker) ||
	       instr_is(instr, TRAIT_changes_wave_state) ||
	       (instr->opcode == OP_SCHED_BARRIER && !instr->operands[0].imm) ||
	       instr_modifies(instr, REG_EXEC) || instr_modifies(instr, REG_M0) ||
	       instr_find_use(instr, REG_M0);
}

RULE(FIX_PASS, lift_m0, "load $m0 as early in its block as it can be, away from its first reader");
static Verdict lift_m0(Pass *pass, Instr *load)
{
	const Instr *limit = skip_opening(load->block->first);
	Instr *before = load;

	for (unsigned i = 0; i < LIFT_DISTANCE && before != limit && before->previous; i++) {
		Instr *above = bundle_first(before->previous);

		if (stops_lift(above))
			break;
		before = above;
	}
	if (before == load)
		return load->previous ? DECLINE(pass, "it cannot pass the %s before it",
						describe_opcode(pass, load->previous->opcode))
				      : UNRELATED;
	instr_move(load, load->block, before);
	return APPLIED;
}

void lift_load(Pass *pass, Instr *load)
{
	TRY(pass, lift_m0, load);
}
