/*
 * Instruction selection picks a bank for each value on its own, and joins the picks with copies.
 * Hardware has no copy from a vector register to a scalar one, so each of those must go: either
 * the first lane stands for the wave, or all that reads the value moves to the vector unit.
 *
 * Relies on SSA, and on selection having put only uniform values in scalar registers.
 */
#include "passes/sgpr_copies/sgpr_copies.h"

/* What is looked at again once every value has its bank. */
typedef struct {
	Crossings crossings;
	InstrList to_vector, sequences, phis, lane_writes;
} Walk;

static bool is_legal_as_it_is(const Function *fn, const Instr *instr)
{
	if (instr->opcode != OP_REG_SEQUENCE)
		return copies_to_vector(fn, instr);
	for_each_operand (operand, instr)
		if (is_vector(fn, operand))
			return false;
	return true;
}

/* Gives the next instruction to visit. */
static Instr *visit_copy(Walk *walk, Instr *copy)
{
	Pass *pass = walk->crossings.pass;

	if (copies_to_vector(pass->fn, copy)) {
		if (!try_keeping_scalar(pass, copy))
			vector_push(pass->scratch, &walk->to_vector, copy);
	} else if (copies_to_scalar(pass->fn, copy) && fix_copy_to_scalar(&walk->crossings, copy)) {
		/* llc skips what follows an erased copy.  So do we, where that is safe. */
		if (copy->next && is_legal_as_it_is(pass->fn, copy->next))
			return copy->next->next;
	}
	return copy->next;
}

static Instr *visit(Walk *walk, Instr *instr)
{
	Pass *pass = walk->crossings.pass;

	if (instr_is_copy(instr))
		return visit_copy(walk, instr);
	if (instr_is(instr, TRAIT_bank_neutral))
		fix_scalar_join(&walk->crossings, instr);
	if (instr->opcode == OP_PHI) {
		vector_push(pass->scratch, &walk->phis, instr);
	} else if (instr->opcode == OP_REG_SEQUENCE) {
		vector_push(pass->scratch, &walk->sequences, instr);
	} else if (instr->opcode == OP_V_WRITELANE_B32) {
		fix_lane_write(pass, instr);
		vector_push(pass->scratch, &walk->lane_writes, instr);
	}
	return instr->next;
}

void fix_sgpr_copies(Pass *pass, Function *fn)
{
	Walk walk = { .crossings = { .pass = pass, .move = valu_begin(pass) } };

	/* GlobalISel assigns banks before it selects, and leaves no such copies. */
	if (fn->properties & PROPERTY_SELECTED)
		return;
	for_each_block (block, fn)
		for (Instr *instr = block->first; instr && instr->block == block;)
			instr = visit(&walk, instr);
	crossings_resolve(&walk.crossings);
	for_each (write, &walk.lane_writes)
		fix_lane_write(pass, *write);
	fix_scc_copies(pass);
	for_each (copy, &walk.to_vector)
		try_keeping_scalar(pass, *copy);
	for_each (sequence, &walk.sequences)
		try_building_in_vector_bank(pass, *sequence);
	fix_phis(pass, &walk.phis);
	merge_m0_constants(pass);
}
