/*
 * Takes a wave through a function's blocks.
 *
 * Both sides of a divergent branch run, one after the other, so a vector PHI cannot go by the edge
 * that the wave came along.  As in the final code, each predecessor copies its own active lanes to
 * a register that the PHI then reads.
 */
#include "mir/interpret/program.h"

typedef struct {
	const Program *program;
	Wave *wave;
	int watched_lane;
} Execution;

static void trace_results(const Execution *run, const Instr *instr)
{
	Wave *wave = run->wave;

	if (run->watched_lane == NO_WATCHED_LANE || !(wave->state.exec >> run->watched_lane & 1))
		return;
	for_each_operand (operand, instr) {
		const Place place =
			is_def(operand) ? operand_place(wave->layout, operand) : (Place){};

		for (unsigned offset = 0; offset < place.bits; offset += 64) {
			const Origin part = place_origin(place_part(place, offset, 64));
			Value value;

			wave_read(wave, &part, lane_bit((unsigned)run->watched_lane), &value);
			vector_push(wave->trace.arena, &wave->trace.results,
				    (Result){ operand, (uint16_t)offset, wave->trace.effects.count,
					      value_at(&value, (unsigned)run->watched_lane) });
		}
	}
}

static void take_phis(const Execution *run, const Block *block, bool scalar, Lanes lanes)
{
	for (const Instr *phi = block->first; phi && instr_is_phi(phi); phi = phi->next) {
		const Origin incoming = place_origin(run->program->steps[phi->id].incoming);

		if ((incoming.place.storage == STORAGE_SCALAR) == scalar)
			copy_value(run->wave, operand_place(run->wave->layout, phi->operands),
				   &incoming, lanes);
	}
}

static void enter_block(const Execution *run, const Block *block)
{
	const BlockPlan *plan = &run->program->plans[block->number];
	const WaveState *state = &run->wave->state;

	take_phis(run, block, true, state->ever_active);
	for_each (mask, &plan->saved_masks)
		rejoin_lanes(run->wave, *mask);
	take_phis(run, block, false, state->exec);
}

/* Scalars are handed on last, since SI_IF defines one. */
static void hand_to_phis(const Execution *run, const Block *block, bool scalar, Lanes lanes)
{
	for_each (operand, &run->program->plans[block->number].phi_inputs) {
		const Place incoming = run->program->steps[(*operand)->parent->id].incoming;
		const Origin origin = operand_origin(run->wave->layout, *operand);

		if ((incoming.storage == STORAGE_SCALAR &&
		     origin.place.storage == STORAGE_SCALAR) == scalar)
			copy_value(run->wave, incoming, &origin, lanes);
	}
}

static void forget_other_parts(Wave *wave, const Operand *def)
{
	const Place whole = layout_place(wave->layout, def->reg, NO_SUBREG);
	const unsigned first = subreg_offset(def->subreg), end = first + subreg_bits(def->subreg);

	for (unsigned offset = 0, bits; offset < whole.bits; offset += bits) {
		const bool is_split = first - offset == 16 || end - offset == 16 || offset % 32;

		bits = is_split ? 16 : 32;
		if (offset < first || offset >= end)
			wave_clobber(wave, place_part(whole, offset, bits), wave->state.exec);
	}
}

/* Returns the block that the instruction jumps to, if it does. */
static const Block *run_instr(const Execution *run, const Instr *instr)
{
	const Step *step = &run->program->steps[instr->id];
	Wave *wave = run->wave;
	const Block *target = nullptr;

	if (step->kind == STEP_MOVE) {
		step->move(wave, instr);
	} else if (step->kind == STEP_COMPUTATION) {
		computation_run(wave, step->computation);
	} else if (step->kind == STEP_OPAQUE) {
		opaque_run(wave, step->opaque);
	} else if (step->kind == STEP_CONTROL) {
		if (step->rejoins_in_place)
			rejoin_lanes(wave, saved_mask(instr));
		target = control_run(wave, step->control, instr);
	}
	if (step->starts_register)
		forget_other_parts(wave, instr->operands);
	if (wave->state.exec_is_stale)
		wave_refresh_exec(wave);
	if (step->kind != STEP_NOTHING)
		trace_results(run, instr);
	wave->trace.steps++;
	return target;
}

/* Returns the next block, or nullptr at the end of the function. */
static const Block *run_block(const Execution *run, const Block *block)
{
	const Instr *instr = block->first;
	const Block *target = nullptr;

	enter_block(run, block);
	for (; instr && !instr_is(instr, TRAIT_terminator); instr = instr->next)
		run_instr(run, instr);

	const Lanes leaving = run->wave->state.exec;

	hand_to_phis(run, block, false, leaving);
	for (; instr && !target; instr = instr->next) {
		target = run_instr(run, instr);
		if (instr_is(instr, TRAIT_return))
			return nullptr;
	}
	hand_to_phis(run, block, true, leaving);
	run->wave->trace.steps++;
	return target || !block->successors.count ? target : block->next;
}

void program_run(const Program *program, Wave *wave, Allowance allowance, int watched_lane)
{
	const Execution run = { program, wave, watched_lane };
	const Block *block = program->layout.fn->first_block;

	while (block && wave->trace.steps < allowance.steps &&
	       wave->trace.effects.count < allowance.effects)
		block = run_block(&run, block);
	wave->trace.finished = !block;
}
