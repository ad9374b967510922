/*
 * $scc is one bit for the wave; on the vector unit a condition is a mask with a bit for each lane.
 *
 * When the writer of $scc moves, each reader is queued with the mask in place of its implicit $scc,
 * so the operand always says where the condition is.  When a reader moves first, it makes a mask
 * from $scc.
 */
#include "mir/analysis/nearby.h"
#include "passes/shared/lane_mask.h"
#include "passes/shared/valu/lowering.h"

void build_scc_from_mask(Cursor cursor, Operand mask)
{
	Function *fn = cursor.block->function;

	BUILD(cursor, MASK_OPCODE(&fn->target, S_AND, ),
	      def_operand(reg_create(fn, wave_wide_class(&fn->target))), mask,
	      use_operand(subtarget_exec(&fn->target)));
}

Instr *build_mask_from_scc(Cursor cursor, Reg mask)
{
	return BUILD(cursor, MASK_OPCODE(&cursor.block->function->target, S_CSELECT, ),
		     def_operand(mask), imm_operand(-1), imm_operand(0));
}

static bool is_scc_branch(Opcode opcode)
{
	return opcode == OP_S_CBRANCH_SCC0 || opcode == OP_S_CBRANCH_SCC1;
}

static bool declares_scc_use(Opcode opcode)
{
	const ImplicitRegisters uses = opcode_implicit_uses(opcode);

	for (unsigned i = 0; i < uses.count; i++)
		if (uses.items[i] == REG_SCC)
			return true;
	return false;
}

/* The implicit $scc of a select, a branch or a sum with carry, or the mask that has replaced it. */
static const Operand *condition_of(const Instr *instr)
{
	const Operand *operand = instr->operands + opcode_operand_count(instr->opcode);

	while (is_def(operand))
		operand++;
	return operand;
}

/* ---- From a writer to its readers ---- */

typedef struct {
	OperandList uses;
	bool needs_scc;	   /* some reader cannot take a mask, or is in another block */
	bool vcc_unusable; /* some reader cannot take $vcc as the writer leaves it */
} Readers;

static bool takes_mask(const Instr *reader)
{
	if (instr_is(reader, TRAIT_selects_by_scc) || instr_is(reader, TRAIT_carries_in_scc))
		return is_virtual(&reader->operands[0]);
	return is_scc_branch(reader->opcode) || !declares_scc_use(reader->opcode);
}

static Readers find_readers(ValuMove *move, const Instr *writer)
{
	const Operand *written = instr_find_def(writer, REG_SCC);
	Readers readers = {};
	bool vcc_is_overwritten = false;

	if (!written || is_dead(written))
		return readers;
	for (const Instr *instr = writer->next; instr; instr = instr->next) {
		const Operand *use = instr_find_use(instr, REG_SCC);

		if (use) {
			vector_push(move->pass->scratch, &readers.uses, use);
			readers.needs_scc |= !takes_mask(instr);
			readers.vcc_unusable |=
				vcc_is_overwritten || !(is_scc_branch(instr->opcode) ||
							instr_is(instr, TRAIT_carries_in_scc));
		}
		if (instr_find_def(instr, REG_SCC) || valu_state(move, instr)->hides_scc)
			return readers;
		vcc_is_overwritten |= instr_modifies(instr, REG_VCC);
	}
	readers.needs_scc |= scc_is_live_out(writer->block);
	return readers;
}

static bool has_readers(const Readers *readers)
{
	for_each (use, &readers->uses)
		if (!is_undef(*use) && !instr_is_debug((*use)->parent))
			return true;
	return readers->needs_scc;
}

static bool is_unread_sum(ValuMove *move, const Instr *instr)
{
	if (!instr_is(instr, TRAIT_carries_in_scc) ||
	    reg_first_real_use(move->fn, instr->operands[0].reg))
		return false;

	const Readers readers = find_readers(move, instr);

	return !has_readers(&readers);
}

/* Where liveness is not tracked, a sum that nothing reads may take any carry, or none. */
static bool scc_is_idle(ValuMove *move, const Instr *instr)
{
	const Readers readers = find_readers(move, instr);

	if (move->fn->properties & PROPERTY_TRACKS_LIVENESS || readers.needs_scc)
		return false;
	for_each (use, &readers.uses)
		if (!is_unread_sum(move, (*use)->parent))
			return false;
	return true;
}

/* Whether the $vcc that its vector form leaves will do for the $scc that `instr` writes. */
static bool leaves_carry(ValuMove *move, const Instr *instr)
{
	return instr_is(instr, TRAIT_carries_in_scc) || scc_is_idle(move, instr);
}

bool scc_would_be_lost(ValuMove *move, const Instr *instr)
{
	if (leaves_carry(move, instr))
		return false;

	const Readers readers = find_readers(move, instr);

	return has_readers(&readers);
}

static void hand_over(const Lowering *lowering, const Readers *readers, Reg mask)
{
	if (readers->needs_scc) {
		build_scc_from_mask(lowering->cursor, use_operand(mask));
		return;
	}
	for_each (use, &readers->uses) {
		Instr *reader = (*use)->parent;

		if (instr_is_copy(reader) && is_virtual(&reader->operands[0])) {
			instr_erase(reader);
			reg_replace(lowering->fn, reader->operands[0].reg, mask);
			continue;
		}
		operand_set_reg(*use, mask);
		if (!instr_is_copy(reader))
			valu_queue(lowering->move, reader);
	}
	if (readers->uses.count > 1)
		reg_clear_kills(lowering->fn, mask);
}

static Verdict lower_comparison(const Lowering *lowering)
{
	const Subtarget *target = &lowering->fn->target;
	const Opcode opcode = vector_opcode(target, lowering->scalar->opcode);
	const Reg mask = reg_create(lowering->fn, lane_mask_class(target));
	const Readers readers = find_readers(lowering->move, lowering->scalar);
	Instr *compare = EMIT(lowering, opcode, def_operand(mask), lowering->sources[0],
			      lowering->sources[1]);

	instr_copy_flags(compare, lowering->scalar);
	legalize_operand_widths(compare);
	legalize_operands(lowering->pass, compare);
	hand_over(lowering, &readers, mask);
	retire(lowering);
	return APPLIED_AS(lowering->pass, "as %s, with a lane mask for $scc",
			  describe_opcode(lowering->pass, opcode));
}

void route_carry_out(const Lowering *lowering)
{
	if (!leaves_carry(lowering->move, lowering->scalar))
		return;

	const Readers readers = find_readers(lowering->move, lowering->scalar);
	Reg carry = subtarget_vcc(&lowering->fn->target);

	if (readers.vcc_unusable && !readers.needs_scc) {
		const Reg saved = reg_create(lowering->fn, lane_mask_class(&lowering->fn->target));

		build_copy(lowering->cursor, saved, use_operand(carry));
		carry = saved;
	}
	hand_over(lowering, &readers, carry);
}

/* ---- From a reader to its writer ---- */

/* nullptr if it is in another block.  Many selects may share one writer, so the answer is kept. */
static Instr *find_writer(ValuMove *move, const Instr *reader)
{
	Instr *stop = reader->previous, *writer = nullptr;

	for (; stop && !writer; stop = stop->previous) {
		Instr *known = valu_state(move, stop)->scc_source;

		if (instr_find_def(stop, REG_SCC))
			writer = stop;
		else if (known && known->block == reader->block && instr_find_def(known, REG_SCC))
			writer = known;
	}
	for (const Instr *passed = reader->previous; passed != stop; passed = passed->previous)
		valu_state(move, passed)->scc_source = writer;
	return writer;
}

static bool can_leave_carry_in_vcc(ValuMove *move, const Instr *writer, const Instr *reader)
{
	if (!writer || !opcode_def_count(writer->opcode) || !is_virtual(&writer->operands[0]) ||
	    !leaves_carry(move, writer))
		return false;
	for (const Instr *between = writer->next; between != reader; between = between->next)
		if (instr_modifies(between, REG_VCC))
			return false;
	return true;
}

void route_carry_in(const Lowering *lowering)
{
	if (!declares_scc_use(lowering->scalar->opcode))
		return;

	const Reg vcc = subtarget_vcc(&lowering->fn->target);
	const Reg carry = condition_of(lowering->scalar)->reg;

	if (reg_is_virtual(carry)) {
		build_copy(lowering->cursor, vcc, use_operand(carry));
	} else if (carry == REG_SCC && !is_undef(condition_of(lowering->scalar))) {
		Instr *writer = find_writer(lowering->move, lowering->scalar);

		if (can_leave_carry_in_vcc(lowering->move, writer, lowering->scalar))
			valu_queue(lowering->move, writer);
		else
			build_mask_from_scc(lowering->cursor, vcc);
	}
}

static Reg mask_for_select(const Lowering *lowering)
{
	Function *fn = lowering->fn;
	const Operand *condition = condition_of(lowering->scalar);

	if (condition->reg != REG_SCC)
		return condition->reg;

	const Reg mask = reg_create(fn, lane_mask_class(&fn->target));
	const Instr *writer = find_writer(lowering->move, lowering->scalar);

	if (writer && instr_is_copy(writer) && is_virtual(&writer->operands[1])) {
		operand_set_flags(&writer->operands[1], FLAG_KILL, false);
		build_copy(lowering->cursor, mask, read_again(fn, &writer->operands[1]));
	} else {
		operand_set_flags(condition_of(build_mask_from_scc(lowering->cursor, mask)),
				  FLAG_UNDEF, is_undef(condition));
	}
	return mask;
}

/* A mask has no bits for the inactive lanes, so it is no stand-in for the number -1. */
static bool is_read_as_number(const Function *fn, Reg reg)
{
	for_each_real_use (use, fn, reg) {
		const Instr *reader = use->parent;

		if (use->subreg)
			return true;
		if (instr_is(reader, TRAIT_bank_neutral)
			    ? is_vector(fn, &reader->operands[0])
			    : class_is_vector(subtarget_operand_class(&fn->target, reader->opcode,
								      operand_index(use))))
			return true;
		if (instr_is(reader, TRAIT_salu) && !is_implicit(use) &&
		    !instr_is(reader, TRAIT_works_on_masks))
			return true;
	}
	return false;
}

/* S_CSELECT -1, 0 is how $scc is made into a mask. */
static bool only_spreads_condition(const Lowering *lowering)
{
	const Instr *select = lowering->scalar;
	const Operand *sources = lowering->sources;

	return select->opcode == MASK_OPCODE(&lowering->fn->target, S_CSELECT, ) &&
	       is_imm(&sources[0]) && sources[0].imm == -1 && is_imm(&sources[1]) &&
	       !sources[1].imm && !is_read_as_number(lowering->fn, select->operands[0].reg);
}

/* V_CNDMASK_B64_PSEUDO takes only a mask of 64 lanes. */
static Verdict select_by_halves(const Lowering *lowering, Reg mask)
{
	Function *fn = lowering->fn;
	Operand arms[2], halves[2];

	for (unsigned i = 0; i < 2; i++) {
		arms[i] = lowering->sources[i];
		if (is_reg(&arms[i]) || is_imm(&arms[i]))
			continue;
		arms[i] = use_operand(reg_create(fn, CLASS_SReg_64));
		BUILD(lowering->cursor, OP_S_MOV_B64, def_operand(arms[i].reg),
		      lowering->sources[i]);
	}
	for (unsigned i = 0; i < 2; i++) {
		halves[i] = use_operand(new_vgpr(lowering));
		EMIT(lowering, OP_V_CNDMASK_B32_e64, def_operand(halves[i].reg),
		     read_part(fn, &arms[1], dword_subreg(i)),
		     read_part(fn, &arms[0], dword_subreg(i)), use_operand(mask));
	}

	const Reg result = new_vgpr_pair(lowering);

	build_pair(lowering->cursor, result, halves[0], halves[1], 32);
	retire_as(lowering, result);
	return APPLIED_AS(lowering->pass, "as a V_CNDMASK_B32_e64 for each half");
}

static Verdict lower_select(const Lowering *lowering)
{
	const Operand *condition = condition_of(lowering->scalar);

	if (is_virtual(condition) && only_spreads_condition(lowering)) {
		retire(lowering);
		reg_replace(lowering->fn, lowering->scalar->operands[0].reg, condition->reg);
		return APPLIED_AS(lowering->pass, "the comparison's lane mask is its result");
	}

	const bool is_wide = lowering->scalar->opcode == OP_S_CSELECT_B64;
	const Opcode opcode = is_wide ? OP_V_CNDMASK_B64_PSEUDO : OP_V_CNDMASK_B32_e64;
	const Reg mask = mask_for_select(lowering);

	if (is_wide && lowering->fn->target.wave_size == 32)
		return select_by_halves(lowering, mask);

	const Reg result = is_wide ? new_vgpr_pair(lowering) : new_vgpr(lowering);

	legalize_operands(lowering->pass,
			  EMIT(lowering, opcode, def_operand(result), lowering->sources[1],
			       lowering->sources[0], use_operand(mask)));
	retire_as(lowering, result);
	return APPLIED_AS(lowering->pass, "as %s", describe_opcode(lowering->pass, opcode));
}

static Verdict lower_branch(const Lowering *lowering)
{
	const Subtarget *target = &lowering->fn->target;
	const Instr *branch = lowering->scalar;
	const Opcode opcode = vector_opcode(target, branch->opcode);
	const Reg mask = condition_of(branch)->reg;

	if (mask == REG_SCC)
		return UNRELATED;
	BUILD(cursor_at(branch->block, block_first_terminator(branch->block), branch),
	      MASK_OPCODE(target, S_AND, ), def_operand(subtarget_vcc(target)),
	      use_operand(subtarget_exec(target)), use_operand(mask));

	Instr *vector = BUILD(lowering->cursor, opcode, branch->operands[0]);

	instr_copy_flags(vector, branch);
	instr_fit_implicit_vcc(vector);
	retire(lowering);
	return APPLIED_AS(lowering->pass, "as %s", describe_opcode(lowering->pass, opcode));
}

Lower *condition_lowering(const Subtarget *target, Opcode opcode)
{
	if (opcode_is(opcode, TRAIT_selects_by_scc))
		return lower_select;
	if (is_scc_branch(opcode))
		return lower_branch;
	return opcode_is(opcode, TRAIT_compare) && vector_opcode(target, opcode) ? lower_comparison
										 : nullptr;
}
