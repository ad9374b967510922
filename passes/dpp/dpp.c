/*
 * gcn-dpp-combine: fold a move between lanes into the instructions that read its result.
 *
 * Most vector instructions have a DPP form, which takes src0 from another lane.  The catch is the
 * lanes that the masks turn off or that have no lane to read: the move leaves `old` there for its
 * readers to compute with, whereas a DPP reader either reads zero or writes nothing.  So either
 * those lanes held zero, or they held the reader's identity and can now keep its src1.
 *
 * All readers change, or none.  Relies on SSA.
 */
#include "passes/dpp/dpp.h"

#include "mir/analysis/nearby.h"
#include "passes/shared/transfer.h"

#define DPP_RULE(name, description) RULE("gcn-dpp-combine", name, description)

enum { ALL_ROWS = 0xf, ALL_BANKS = 0xf };

/* One attempt at a move.  The new instructions stand beside the old until the outcome is known. */
typedef struct {
	Dpp *dpp;
	Shuffle shuffle;
	OperandList pending, tuple_inputs;
	InstrList built, replaced;
} Trial;

static bool is_wide(const Instr *move)
{
	return move->opcode != OP_V_MOV_B32_dpp;
}

static bool double_alu_runs(const Subtarget *target, const Instr *move)
{
	return subtarget_has(target, FEATURE_dpp_64bit) && suits_double_alu(move);
}

/* ---- Lanes that have nothing to read ---- */

static Verdict plan_idle_lanes(Trial *trial)
{
	Pass *pass = trial->dpp->pass;
	Shuffle *shuffle = &trial->shuffle;
	Instr *move = shuffle->move;
	const Operand *old = instr_named(move, NAME_old);
	const Origin origin = trace_origin(pass->fn, old);
	const bool zeroes = instr_named_imm(move, NAME_bound_ctrl);
	const bool writes_all = instr_named_imm(move, NAME_row_mask) == ALL_ROWS &&
				instr_named_imm(move, NAME_bank_mask) == ALL_BANKS;

	if (!(writes_all && zeroes) && origin.kind != ORIGIN_CONSTANT)
		return DECLINE(pass, "some lanes keep %s, which is not a known constant",
			       describe_operand(pass, old));
	if (!writes_all && zeroes && origin.constant)
		return DECLINE(pass, "masked lanes keep %lld while lanes out of range get zero",
			       (long long)origin.constant);
	shuffle->reads_zero = writes_all && (zeroes || !origin.constant);
	shuffle->filler = origin.constant;
	shuffle->old = old_operand(pass->fn, old);
	if (shuffle->reads_zero && origin.kind != ORIGIN_UNDEFINED &&
	    origin.kind != ORIGIN_ARBITRARY) {
		const Reg unused = reg_create(pass->fn, reg_class(pass->fn, move->operands[0].reg));

		shuffle->old = use_operand(unused);
		vector_push(pass->scratch, &trial->built,
			    BUILD(cursor_before(move), OP_IMPLICIT_DEF, def_operand(unused)));
	}
	return APPLIED;
}

/* ---- Readers ---- */

static Verdict decline_far_reader(Pass *pass, Reg reg)
{
	return DECLINE(pass,
		       "$exec may change before a read of %s: there may be %d, within %d "
		       "instructions of the same block",
		       describe_reg(pass, reg), EXEC_SEARCH_USES, EXEC_SEARCH_DISTANCE);
}

/* Those who read the value back out of a REG_SEQUENCE are readers of the move. */
static Verdict pass_through_tuple(Trial *trial, const Operand *input)
{
	Pass *pass = trial->dpp->pass;
	const Reg tuple = input->parent->operands[0].reg;
	const Subreg place = (Subreg)input[1].imm;

	if (!reg_is_virtual(tuple) || input->reg != trial->shuffle.move->operands[0].reg)
		return DECLINE(pass, "the result is followed through one virtual tuple only");
	if (exec_may_change_before_any_use(input->parent, tuple))
		return decline_far_reader(pass, tuple);
	for_each_real_use (use, pass->fn, tuple) {
		if (use->subreg == place)
			vector_push(pass->scratch, &trial->pending, use);
		else if (subreg_lanes(use->subreg) & subreg_lanes(place))
			return DECLINE(pass, "%s reads the result as part of %s",
				       describe_opcode(pass, use->parent->opcode),
				       describe_operand(pass, use));
	}
	/* As in llc, an unread part stops the fold, unless another use is still to come. */
	if (!trial->pending.count)
		return DECLINE(pass, "nothing reads the result back from %s",
			       describe_reg(pass, tuple));
	vector_push(pass->scratch, &trial->tuple_inputs, input);
	return APPLIED;
}

static Verdict visit_use(Trial *trial, const Operand *use)
{
	Pass *pass = trial->dpp->pass;
	Instr *built = nullptr;

	if (use->subreg && use->reg == trial->shuffle.move->operands[0].reg)
		return DECLINE(pass, "%s is only part of the result", describe_operand(pass, use));
	if (use->parent->opcode == OP_REG_SEQUENCE)
		return pass_through_tuple(trial, use);
	for_each (reader, &trial->replaced)
		if (*reader == use->parent)
			return DECLINE(pass,
				       "%s reads the result twice, and DPP applies only to src0",
				       describe_opcode(pass, use->parent->opcode));

	const Verdict verdict = build_shuffling_reader(trial->dpp, &trial->shuffle, use, &built);

	if (verdict == APPLIED) {
		vector_push(pass->scratch, &trial->built, built);
		vector_push(pass->scratch, &trial->replaced, use->parent);
	}
	return verdict;
}

static void erase_all(const InstrList *instrs)
{
	for_each (instr, instrs)
		instr_erase(*instr);
}

/* What the move read is now read later, by the last of the instructions that were built. */
static void extend_sources(const Trial *trial)
{
	const Instr *move = trial->shuffle.move;
	const uint32_t first_id = trial->built.items[0]->id;
	const Reg source = instr_named(move, NAME_src0)->reg;
	uint32_t left = trial->replaced.count;

	for (const Instr *instr = move->next; instr; instr = instr->next) {
		if (instr->id >= first_id && !--left)
			return;
		for_each_operand (operand, instr)
			if (is_kill(operand) &&
			    (operand->reg == source || operand->reg == trial->shuffle.old.reg))
				operand_set_flags(operand, FLAG_KILL, false);
	}
}

static void commit(const Trial *trial)
{
	erase_all(&trial->replaced);
	extend_sources(trial);
	instr_erase(trial->shuffle.move);
	for_each (input, &trial->tuple_inputs) {
		Instr *sequence = (*input)->parent;

		if (!sequence->block)
			continue;
		if (reg_first_real_use(trial->dpp->pass->fn, sequence->operands[0].reg))
			operand_set_flags(*input, FLAG_UNDEF, true);
		else
			instr_erase(sequence);
	}
}

static Verdict replace_readers(Trial *trial)
{
	Pass *pass = trial->dpp->pass;
	Verdict verdict = APPLIED;

	trial->pending =
		reg_real_uses(pass->scratch, pass->fn, trial->shuffle.move->operands[0].reg);
	if (!trial->pending.count)
		verdict = DECLINE(pass, "nothing reads the result");
	while (verdict == APPLIED && trial->pending.count)
		verdict = visit_use(trial, vector_pop(&trial->pending));
	if (verdict == APPLIED)
		commit(trial);
	else
		erase_all(&trial->built);
	return verdict;
}

DPP_RULE(fold_shuffle, "fold a DPP move into every instruction that reads its result");
static Verdict fold_shuffle(Dpp *dpp, Instr *move)
{
	Pass *pass = dpp->pass;
	Trial trial = { .dpp = dpp, .shuffle.move = move };
	const Operand *result = move->operands;

	if (!is_virtual(result) || !is_virtual(instr_named(move, NAME_old)) ||
	    !is_virtual(instr_named(move, NAME_src0)))
		return DECLINE(pass, "the move has an operand that is not a virtual register");
	if (exec_may_change_before_any_use(move, result->reg))
		return decline_far_reader(pass, result->reg);
	if (is_wide(move) && !double_alu_runs(pass->target, move))
		return DECLINE(pass, "no 64-bit instruction has this pattern on this processor");
	return plan_idle_lanes(&trial) == APPLIED ? replace_readers(&trial) : DECLINED;
}

/* ---- 64-bit moves ---- */

static Instr *build_half(Instr *move, Subreg half)
{
	Function *fn = instr_function(move);
	const Reg whole = move->operands[0].reg;
	Instr *built = BUILD(cursor_before(move), OP_V_MOV_B32_dpp,
			     def_operand(reg_is_virtual(whole) ? reg_create(fn, CLASS_VGPR_32)
							       : physical_part(whole, half)));

	for (unsigned i = 1; i < opcode_operand_count(move->opcode); i++) {
		const Operand *operand = &move->operands[i];
		Operand part = is_reg(operand) ? read_part(fn, operand, half) : *operand;

		if (is_virtual(operand))
			part.flags = operand->flags & FLAG_UNDEF;
		instr_append(built, part);
	}
	return built;
}

DPP_RULE(lower_wide_shuffle, "turn a 64-bit DPP move into V_MOV_B64_dpp or two 32-bit moves");
static Verdict lower_wide_shuffle(Pass *pass, Instr *move, Instr *lowered[2])
{
	const bool has_wide_move = subtarget_has(pass->target, FEATURE_gfx940_insts) ||
				   subtarget_has(pass->target, FEATURE_gfx1250_insts);

	if (has_wide_move && double_alu_runs(pass->target, move)) {
		const bool is_lowered = move->opcode == OP_V_MOV_B64_dpp;

		instr_set_opcode(move, OP_V_MOV_B64_dpp);
		lowered[0] = move;
		return is_lowered ? DECLINE(pass, "the processor runs it as it is") : APPLIED;
	}
	lowered[0] = build_half(move, SUB_sub0);
	lowered[1] = build_half(move, SUB_sub1);
	if (is_virtual(move->operands))
		build_pair(cursor_before(move), move->operands[0].reg,
			   use_operand(lowered[0]->operands[0].reg),
			   use_operand(lowered[1]->operands[0].reg), 32);
	instr_erase(move);
	return APPLIED;
}

static void combine(Dpp *dpp, Instr *move)
{
	Pass *pass = dpp->pass;
	Instr *lowered[2] = { nullptr, nullptr };

	if (TRY_WITH(pass, fold_shuffle, move, dpp, move) || !is_wide(move))
		return;
	TRY_WITH(pass, lower_wide_shuffle, move, pass, move, lowered);
	for (size_t i = 0; i < COUNT_OF(lowered) && lowered[i]; i++)
		TRY_WITH(pass, fold_shuffle, lowered[i], dpp, lowered[i]);
}

void combine_dpp(Pass *pass, Function *fn)
{
	Dpp dpp = { .pass = pass };

	if (!subtarget_has(pass->target, FEATURE_dpp))
		return;
	for_each_block (block, fn)
		for (Instr *instr = block->last, *earlier; instr; instr = earlier) {
			earlier = instr->previous;
			if (instr_is(instr, TRAIT_dpp_move) && !(instr->flags & INSTR_BUNDLED))
				combine(&dpp, instr);
		}
}
