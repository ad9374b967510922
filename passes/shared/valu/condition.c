/* Comparisons, selects and branches, which trade $scc for a lane mask when they move. */
#include "passes/shared/lane_mask.h"
#include "passes/shared/valu/lowering.h"

static Verdict lower_comparison(const Lowering *lowering)
{
	const Subtarget *target = &lowering->fn->target;
	const Opcode opcode = vector_opcode(target, lowering->scalar->opcode);
	const Reg mask = reg_create(lowering->fn, lane_mask_class(target));
	const SccReaders readers = scc_readers(lowering->move, lowering->scalar);
	Instr *compare = EMIT(lowering, opcode, def_operand(mask), lowering->sources[0],
			      lowering->sources[1]);

	instr_copy_flags(compare, lowering->scalar);
	legalize_operand_widths(compare);
	legalize_operands(lowering->pass, compare);
	hand_condition_over(lowering, &readers, mask);
	retire(lowering);
	return APPLIED_AS(lowering->pass, "as %s, with a lane mask for $scc",
			  describe_opcode(lowering->pass, opcode));
}

static Reg mask_for_select(const Lowering *lowering)
{
	Function *fn = lowering->fn;
	const Operand *condition = condition_of(lowering->scalar);

	if (condition->reg != REG_SCC)
		return condition->reg;

	const Reg mask = reg_create(fn, lane_mask_class(&fn->target));
	const Instr *writer = scc_writer(lowering->move, lowering->scalar);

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
	const Reg result = select->operands[0].reg;

	if (!is_imm(&sources[0]) || sources[0].imm != -1 || !is_imm(&sources[1]) || sources[1].imm)
		return false;
	if (select->opcode == MASK_OPCODE(&lowering->fn->target, S_CSELECT, ))
		return !is_read_as_number(lowering->fn, result);
	/* The mask is of another width, which matters only to a reader. */
	return !reg_first_real_use(lowering->fn, result);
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
	if (opcode_is(opcode, TRAIT_branches_on_scc))
		return lower_branch;
	return opcode_is(opcode, TRAIT_compare) && vector_opcode(target, opcode) ? lower_comparison
										 : nullptr;
}
