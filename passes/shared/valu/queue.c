/* The order in which instructions move, and the choice of a lowering for each. */
#include "passes/shared/valu/lowering.h"

ValuMove *valu_begin(Pass *pass)
{
	ValuMove *move = ARENA_NEW(pass->scratch, ValuMove);

	move->pass = pass;
	move->fn = pass->fn;
	return move;
}

InstrState *valu_state(ValuMove *move, const Instr *instr)
{
	while (move->states.count <= instr->id)
		vector_push(move->pass->scratch, &move->states, (InstrState){});
	return &move->states.items[instr->id];
}

static void list_once(ValuMove *move, InstrList *list, bool *listed, Instr *instr)
{
	if (!*listed)
		vector_push(move->pass->scratch, list, instr);
	*listed = true;
}

Instr *valu_touch(ValuMove *move, Instr *instr)
{
	list_once(move, &move->touched, &valu_state(move, instr)->touched, instr);
	return instr;
}

void valu_queue(ValuMove *move, Instr *instr)
{
	InstrState *state = valu_state(move, instr);

	/* These wait until all their operands have their banks, so that one loop can serve all. */
	if (opcode_has_operand(instr->opcode, NAME_srsrc))
		list_once(move, &move->deferred, &state->deferred, instr);
	else
		list_once(move, &move->queue, &state->queued, instr);
}

/* The class that `use` has to be in for its instruction to stay as it is. */
static RegClass expected_class(const Function *fn, const Operand *use)
{
	const Instr *reader = use->parent;

	if (instr_is(reader, TRAIT_bank_neutral))
		return reg_class(fn, reader->operands[0].reg);

	const RegClass declared =
		instr_is(reader, TRAIT_variadic)
			? NO_CLASS
			: subtarget_operand_class(&fn->target, reader->opcode, operand_index(use));

	return declared ? declared : reg_class(fn, use->reg);
}

void queue_scalar_readers(ValuMove *move, Reg reg)
{
	const Operand *use = skip_mentions(reg_first_mention(move->fn, reg), FLAG_DEF);

	for (const Operand *next; use; use = next) {
		const RegClass expected = expected_class(move->fn, use);

		next = use->next_mention;
		reg_constrain(move->fn, reg, expected);
		valu_touch(move, use->parent);
		if (class_has_vector_registers(expected))
			legalize_operand_width(use->parent, operand_index(use));
		else
			valu_queue(move, use->parent);
	}
}

void retire(const Lowering *lowering)
{
	Instr *scalar = lowering->scalar;

	if (scalar->previous && instr_find_def(scalar, REG_SCC))
		valu_state(lowering->move, scalar->previous)->hides_scc = true;
	instr_erase(scalar);
}

void retire_as(const Lowering *lowering, Reg result)
{
	retire(lowering);
	reg_replace(lowering->fn, lowering->scalar->operands[0].reg, result);
	queue_scalar_readers(lowering->move, result);
}

static Lower *lowering_for(const Subtarget *target, const Instr *instr)
{
	Lower *lower = condition_lowering(target, instr->opcode);

	if (!lower)
		lower = shortcut_lowering(target, instr->opcode);
	if (!lower)
		lower = wide_lowering(instr->opcode);
	if (!lower)
		lower = listed_lowering(instr);
	return lower ? lower : direct_lowering(target, instr->opcode);
}

UNAVOIDABLE_RULE(BANK_PASSES, move_to_vector_unit,
		 "replace a scalar instruction that reads a vector value with vector instructions");
static Verdict move_to_vector_unit(ValuMove *move, Instr *instr)
{
	Pass *pass = move->pass;
	const unsigned results = opcode_def_count(instr->opcode);
	Lower *lower = lowering_for(pass->target, instr);

	if (!lower && !results)
		return UNRELATED;
	if (!lower)
		return instr_is(instr, TRAIT_salu) || instr_is(instr, TRAIT_smem)
			       ? DECLINE(pass, "the vector unit has no counterpart of %s",
					 describe_opcode(pass, instr->opcode))
			       : UNRELATED;
	if (results && !is_virtual(&instr->operands[0]))
		return DECLINE(pass, "its result has to be in %s",
			       describe_operand(pass, &instr->operands[0]));
	if (results && scc_would_be_lost(move, instr))
		return DECLINE(pass,
			       "the $scc that it sets is read, and no vector form gives that bit");
	return lower(&(Lowering){ move, pass, move->fn, instr, instr->operands + results,
				  cursor_before(instr) });
}

static void move_instr(ValuMove *move, Instr *instr)
{
	if (!instr->block)
		return;
	if (instr_is(instr, TRAIT_bank_neutral))
		move_bank_neutral(move, instr);
	else if (!TRY_WITH(move->pass, move_to_vector_unit, instr, move, instr))
		legalize_operands(move->pass, instr);
}

void valu_drain(ValuMove *move)
{
	for (uint32_t i = 0; i < move->queue.count; i++) {
		Instr *instr = move->queue.items[i];

		valu_state(move, instr)->queued = false;
		move_instr(move, instr);
	}
	for_each (instr, &move->deferred) {
		valu_state(move, *instr)->deferred = false;
		legalize_operands(move->pass, *instr);
	}
	move->queue.count = move->deferred.count = 0;
}

void valu_finish(ValuMove *move)
{
	for_each (instr, &move->touched)
		if ((*instr)->block && opcode_is_target_specific((*instr)->opcode))
			settle_operands(move->pass, *instr);
}
