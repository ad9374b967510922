/* A value offered to a use that only hands it on: a COPY, or a read of one lane. */
#include "mir/analysis/nearby.h"
#include "passes/fold_operands/fold.h"
#include "passes/shared/transfer.h"

FOLD_RULE(fold_through_copy, "turn a COPY of a constant into a move of that constant");
FOLD_RULE(forward_copy, "make a COPY of a copy read the first source");
FOLD_RULE(read_uniform_lane, "replace a lane read when every lane holds the same value");
FOLD_RULE(widen_half_copy, "copy a whole SGPR where its low half is copied to a whole SGPR");

/* ---- Constants ---- */

/* The first of these that can write a class is the one to use. */
static const Opcode constant_moves[] = {
	OP_S_MOV_B32,
	OP_V_MOV_B32_e32,
	OP_S_MOV_B64,
	OP_V_MOV_B64_PSEUDO,
	OP_V_MOV_B16_t16_e64,
	OP_V_ACCVGPR_WRITE_B32_e64,
	OP_AV_MOV_B32_IMM_PSEUDO,
	OP_AV_MOV_B64_IMM_PSEUDO,
};

static Opcode move_that_writes(const Subtarget *target, RegClass result)
{
	for (size_t i = 0; i < COUNT_OF(constant_moves); i++)
		if (class_includes(subtarget_operand_class(target, constant_moves[i], 0), result))
			return constant_moves[i];
	return NO_OPCODE;
}

static unsigned source_index(Opcode move)
{
	return move == OP_V_MOV_B16_t16_e64 ? 2 : 1;
}

/* The AV pseudos take no register at all, and gfx908 cannot write an AGPR from an SGPR. */
static bool can_read_register(const Function *fn, Opcode move, const Operand *source)
{
	if (move == OP_AV_MOV_B32_IMM_PSEUDO || move == OP_AV_MOV_B64_IMM_PSEUDO)
		return false;
	return move != OP_V_ACCVGPR_WRITE_B32_e64 || !reg_is_sgpr(fn, source->reg) ||
	       subtarget_has(&fn->target, FEATURE_gfx90a_insts);
}

static bool narrow_for_move(Function *fn, Opcode move, const Operand *source)
{
	const RegClass wanted = subtarget_operand_class(&fn->target, move, source_index(move));

	return !wanted || operand_constrain(fn, source, wanted);
}

static void turn_into_move(Instr *copy, Opcode move)
{
	instr_truncate_operands(copy, 2);
	instr_set_opcode(copy, move);
	if (move == OP_V_MOV_B16_t16_e64) {
		instr_insert_operand(copy, 1, imm_operand(0));
		instr_append(copy, imm_operand(0));
	}
	instr_append_implicit_operands(copy);
}

static Verdict fold_through_copy(Pass *pass, Offer *offer)
{
	Instr *copy = offer->place.instr;
	const Operand *result = &copy->operands[0], *source = &copy->operands[1];
	const Value *value = &offer->value;
	const RegClass result_class = reg_class(pass->fn, result->reg);
	const Opcode move = move_that_writes(pass->target, result_class);

	if (is_physical(result) && class_contains(reg_class(pass->fn, source->reg), result->reg))
		return DECLINE(pass, "the coalescer can give %s the register %s",
			       describe_reg(pass, source->reg), describe_reg(pass, result->reg));
	if (!move)
		return DECLINE(pass, "no single move writes a constant to %s",
			       describe_reg(pass, result->reg));

	const bool fits =
		is_imm(&value->operand) && !value->is_partial &&
		opcode_takes_constant(pass->target, move, source_index(move), &value->operand);

	if (!fits && !can_read_register(pass->fn, move, source))
		return DECLINE(pass, "%s takes only an inline constant here, which %s is not",
			       describe_opcode(pass, move),
			       describe_operand(pass, &value->operand));
	if (!narrow_for_move(pass->fn, move, source))
		return DECLINE(pass, "%s cannot read %s", describe_opcode(pass, move),
			       describe_operand(pass, source));
	turn_into_move(copy, move);
	offer->place.index = source_index(move);
	if (!can_read_register(pass->fn, move, operand_at(offer->place)) ||
	    value_is_legal(value, offer->place))
		operand_replace(operand_at(offer->place), value->operand);
	return APPLIED_AS(pass, "it becomes %s of %s", describe_opcode(pass, move),
			  describe_operand(pass, operand_at(offer->place)));
}

bool try_fold_through_copy(Folder *folder, Offer *offer)
{
	return TRY_WITH(folder->pass, fold_through_copy, offer->place.instr, folder->pass, offer);
}

/* ---- Registers ---- */

/* A 16-bit VGPR is copied from the whole word of an SGPR, of which it takes the low half. */
static Subreg part_to_copy(const Function *fn, const Instr *copy, const Operand *source)
{
	const unsigned offset = subreg_offset(source->subreg) * (source->subreg != NO_SUBREG);

	if (class_bits(reg_class(fn, copy->operands[1].reg)) != 16 || offset % 32 ||
	    !reg_is_vgpr(fn, copy->operands[0].reg) || !reg_is_sgpr(fn, source->reg))
		return source->subreg;
	return class_bits(reg_class(fn, source->reg)) <= 32 ? NO_SUBREG : subreg_at(offset, 32);
}

static void read_instead(const Function *fn, const Operand *use, const Operand *source, Subreg part)
{
	operand_set_reg(use, source->reg);
	operand_set_subreg(use, part);
	operand_set_flags(use, FLAG_KILL, false);
	if (is_virtual(source) && !reg_definition(fn, source->reg))
		operand_set_flags(use, FLAG_UNDEF, true);
}

static Verdict forward_copy(Folder *folder, const Offer *offer)
{
	Pass *pass = folder->pass;
	const Instr *copy = offer->place.instr, *move = offer->value.move;
	const Operand *use = &copy->operands[1], *source = &offer->value.operand;

	if (!is_virtual(&copy->operands[0]))
		return DECLINE(pass, "it defines a physical register");
	if (use->subreg)
		return DECLINE(pass, "%s is only a part of the copy", describe_operand(pass, use));
	if (move->operand_count > instr_explicit_count(move))
		return DECLINE(pass, "the move that defines %s also depends on %s",
			       describe_reg(pass, use->reg),
			       describe_operand(pass, &move->operands[instr_explicit_count(move)]));
	if (check_loop_exit(folder, offer) == DECLINED)
		return DECLINED;
	read_instead(folder->fn, use, source, part_to_copy(folder->fn, copy, source));
	reg_clear_kills(folder->fn, source->reg);
	return APPLIED_AS(pass, "it reads %s", describe_operand(pass, use));
}

void try_forward_copy(Folder *folder, const Offer *offer)
{
	if (TRY_WITH(folder->pass, forward_copy, offer->place.instr, folder, offer))
		try_build_in_agprs(folder, offer->place.instr);
}

/* ---- Lane reads ---- */

bool reads_a_lane(Place place)
{
	return place.index == 1 && (place.instr->opcode == OP_V_READFIRSTLANE_B32 ||
				    place.instr->opcode == OP_V_READLANE_B32);
}

static Verdict read_uniform_lane(Folder *folder, const Offer *offer)
{
	Pass *pass = folder->pass;
	Instr *read = offer->place.instr;
	const Operand *use = &read->operands[1], *source = &offer->value.operand;

	if (offer->value.is_partial)
		return DECLINE(pass, "%s is only a part of the value", describe_operand(pass, use));
	if (exec_may_change_between(offer->value.move, read))
		return DECLINE(pass,
			       "$exec may change after the move, and lanes that it left alone "
			       "may be read");
	if (is_reg(source)) {
		read_instead(folder->fn, use, source, source->subreg);
		keep_alive_until(folder, source->reg, read->block, read);
	} else {
		operand_replace(use, *source);
	}
	instr_set_opcode(read, is_reg(source) ? OP_COPY : OP_S_MOV_B32);
	instr_remove_operand(read, 2);
	read->flags &= ~(uint32_t)INSTR_NOT_CONVERGENT;
	return APPLIED_AS(pass, "every lane holds %s", describe_operand(pass, source));
}

void try_read_uniform_lane(Folder *folder, const Offer *offer)
{
	TRY_WITH(folder->pass, read_uniform_lane, offer->place.instr, folder, offer);
}

/* ---- Halves of SGPRs ---- */

/* The high half of the result is undefined, so it may as well be the source's. */
static Verdict widen_half_copy(Pass *pass, Instr *copy)
{
	const Operand *source = &copy->operands[1];

	if (source->subreg != SUB_lo16)
		return DECLINE(pass, "%s is not the low half", describe_operand(pass, source));
	operand_set_subreg(source, NO_SUBREG);
	return APPLIED;
}

void try_widen_half_copy(Folder *folder, Instr *copy)
{
	if (copy->operands[1].subreg &&
	    reg_class(folder->fn, copy->operands[0].reg) == CLASS_SReg_32 &&
	    reg_class(folder->fn, copy->operands[1].reg) == CLASS_SReg_32)
		TRY(folder->pass, widen_half_copy, copy);
}
