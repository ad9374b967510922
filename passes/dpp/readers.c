/* Gives one reader of a DPP move the DPP form in which it reads the other lane itself. */
#include "mir/analysis/nearby.h"
#include "passes/dpp/dpp.h"
#include "passes/shared/commute.h"
#include "passes/shared/legality.h"
#include "passes/shared/physical.h"
#include "passes/shared/reencode.h"
#include "passes/shared/short_form.h"

/* ---- The opcode ---- */

static bool is_read_anywhere(Dpp *dpp, Reg physical)
{
	return bitset_has(take_census(dpp->pass->scratch, dpp->pass->fn, &dpp->census)->read,
			  physical);
}

/* llc takes a read of a physical register anywhere in the function for a read of this mask. */
static bool is_unread(Dpp *dpp, const Operand *mask)
{
	return !(is_physical(mask) && is_read_anywhere(dpp, mask->reg)) &&
	       !result_may_be_read(mask);
}

static bool vcc_is_free(Dpp *dpp, const Instr *instr)
{
	if (!is_read_anywhere(dpp, REG_VCC) && !is_read_anywhere(dpp, REG_VCC_LO) &&
	    !is_read_anywhere(dpp, REG_VCC_HI))
		return true;
	return physical_liveness_before(instr, subtarget_vcc(dpp->pass->target), READER_DISTANCE) ==
	       NEARBY_DEAD;
}

/* The 32-bit DPP forms have neg and abs.  A true16 one would reach only half of the registers. */
static bool may_shorten(Dpp *dpp, const Instr *instr)
{
	const Operand *mask = instr_named(instr, NAME_sdst);
	const int64_t modifiers = instr_named_imm(instr, NAME_src0_modifiers) |
				  instr_named_imm(instr, NAME_src1_modifiers);

	if (!short_opcode(dpp->pass->target, instr->opcode) || instr_is(instr, TRAIT_true16) ||
	    modifiers & ~(MODIFIER_NEG | MODIFIER_ABS) || instr_named_imm(instr, NAME_clamp) ||
	    instr_named_imm(instr, NAME_omod) || instr_named_imm(instr, NAME_byte_sel))
		return false;
	/* The unread mask then lands in $vcc. */
	return !mask || (is_unread(dpp, mask) && vcc_is_free(dpp, instr));
}

static Opcode dpp_opcode(Dpp *dpp, const Instr *instr)
{
	const Subtarget *target = dpp->pass->target;
	const Opcode plain =
		may_shorten(dpp, instr) ? short_opcode(target, instr->opcode) : instr->opcode;
	const Opcode narrow = opcode_related(plain, RELATION_dpp32);
	const Opcode wide = opcode_related(instr->opcode, RELATION_dpp64);
	const bool is_vop3_or_compare = !opcode_is(plain, TRAIT_vop1) &&
					!opcode_is(plain, TRAIT_vop2) && plain == instr->opcode;

	if (target->generation < GFX11)
		return !is_vop3_or_compare && subtarget_encodes(target, narrow) ? narrow
										: NO_OPCODE;
	if (subtarget_uses_true16(target) && instr_is(instr, TRAIT_true16))
		return NO_OPCODE;
	if (subtarget_encodes(target, narrow))
		return narrow;
	return subtarget_encodes(target, wide) ? wide : NO_OPCODE;
}

/* DPP moves whole registers, so each source must be read in the default way. */
static bool selects_halves(const Instr *instr)
{
	const int64_t first = instr_named_imm(instr, NAME_src0_modifiers);
	const int64_t second = instr_named_imm(instr, NAME_src1_modifiers);
	const int64_t third = instr_named_imm(instr, NAME_src2_modifiers);

	if (instr_named(instr, NAME_op_sel_hi) && !(first & second & third & MODIFIER_OP_SEL_HI))
		return true;
	return instr_named(instr, NAME_op_sel) &&
	       ((first | second | third) & MODIFIER_OP_SEL ||
		(!instr_is(instr, TRAIT_vop3p) && first & MODIFIER_DST_OP_SEL));
}

static unsigned result_bits(const Instr *instr)
{
	return class_bits(subtarget_operand_class(instr_target(instr), instr->opcode, 0));
}

static const char *form_obstacle(const Instr *move, const Instr *instr, Opcode opcode)
{
	const Subtarget *target = instr_target(instr);

	if (!opcode || (instr_is(instr, TRAIT_runs_on_double_alu) &&
			!subtarget_has(target, FEATURE_dpp_64bit)))
		return "the processor has no DPP form of it with these operands";
	if (opcode_runs_on_double_alu(target, instr->opcode) && !suits_double_alu(move))
		return "it runs on the 64-bit ALU, which knows only row_share";
	if (!opcode_has_operand(opcode, NAME_old) && opcode_has_operand(opcode, NAME_vdst))
		return "its DPP form adds into its result";
	if (opcode_has_operand(opcode, NAME_old) && result_bits(instr) != result_bits(move))
		return "its result is not as wide as the move's, so it cannot share `old`";
	if (instr_named(instr, NAME_op_sel) && instr_named(instr, NAME_src0_modifiers) &&
	    !opcode_has_operand(opcode, NAME_src0_modifiers))
		return "its DPP form has no source modifiers to hold op_sel";
	if (selects_halves(instr))
		return "its op_sel or op_sel_hi picks other halves than DPP allows";
	return operand_lost_in(instr, opcode) ? "its DPP form has no place for one of its operands"
					      : nullptr;
}

/* ---- Lanes that have nothing to read ---- */

static bool is_identity(const Instr *instr, int64_t value)
{
	static const struct {
		uint32_t value;
		Trait opcodes;
	} identities[] = {
		{ UINT32_MAX, TRAIT_identity_is_all_ones },
		{ INT32_MAX, TRAIT_identity_is_largest },
		{ (uint32_t)INT32_MIN, TRAIT_identity_is_smallest },
	};

	for (size_t i = 0; i < COUNT_OF(identities); i++)
		if (instr_is(instr, identities[i].opcodes))
			return (uint32_t)value == identities[i].value;
	return !value && instr_is(instr, TRAIT_identity_is_zero);
}

static bool can_be_old(const Function *fn, const Operand *source, const Instr *move)
{
	const RegClass wanted = reg_class(fn, move->operands[0].reg);

	if (!source || !is_virtual(source))
		return false;

	const RegClass own = reg_class(fn, source->reg);

	return own == (source->subreg ? class_with_part_in(own, source->subreg, wanted) : wanted);
}

/* ---- The instruction ---- */

static Instr *build_dpp_form(const Shuffle *shuffle, Instr *instr, Opcode opcode)
{
	const Instr *move = shuffle->move;
	Operand source = *instr_named(move, NAME_src0);

	source.flags &= (OperandFlags)~FLAG_KILL;

	const NamedOperand given[] = {
		{ NAME_old, shuffle->reads_zero ? shuffle->old
						: old_operand(instr_function(instr),
							      instr_named(instr, NAME_src1)) },
		{ NAME_src0, source },
		{ NAME_op_sel, imm_operand(0) },
		{ NAME_op_sel_hi, imm_operand(7) },
		{ NAME_dpp_ctrl, *instr_named(move, NAME_dpp_ctrl) },
		{ NAME_row_mask, *instr_named(move, NAME_row_mask) },
		{ NAME_bank_mask, *instr_named(move, NAME_bank_mask) },
		{ NAME_bound_ctrl, imm_operand(shuffle->reads_zero) },
	};

	return build_reencoded(instr, opcode, given, COUNT_OF(given));
}

static Verdict check_sources(Pass *pass, const Instr *built)
{
	static const OperandName names[] = { NAME_src0, NAME_src1, NAME_src2 };

	for (size_t i = 0; i < COUNT_OF(names) && instr_named(built, names[i]); i++) {
		const Operand *source = instr_named(built, names[i]);

		if (names[i] == NAME_src1 && !operand_is_vgpr(source) &&
		    !subtarget_has(pass->target, FEATURE_dpp_src1_sgpr))
			return DECLINE(pass, "%s takes only a VGPR on this processor, not %s",
				       describe_place(pass, built, operand_index(source)),
				       describe_operand(pass, source));
		if (!operand_is_legal(built, operand_index(source), source))
			return DECLINE(
				pass, "%s",
				describe_objection(pass, built, operand_index(source), source));
	}
	return APPLIED;
}

static Verdict decline_reader(Pass *pass, const Instr *reader, const char *obstacle)
{
	return DECLINE(pass, "%s cannot take this over: %s", describe_opcode(pass, reader->opcode),
		       obstacle);
}

/* `instr` reads the move's result in src0. */
static Verdict shuffle_src0(Dpp *dpp, const Shuffle *shuffle, Instr *instr, Instr **built)
{
	Pass *pass = dpp->pass;
	const Opcode opcode = dpp_opcode(dpp, instr);
	const char *obstacle = form_obstacle(shuffle->move, instr, opcode);

	if (obstacle)
		return decline_reader(pass, instr, obstacle);
	if (!shuffle->reads_zero && !is_identity(instr, shuffle->filler))
		return DECLINE(pass, "some lanes hold %lld, for which %s does not give back src1",
			       (long long)shuffle->filler, describe_opcode(pass, instr->opcode));
	if (!shuffle->reads_zero &&
	    !can_be_old(pass->fn, instr_named(instr, NAME_src1), shuffle->move))
		return decline_reader(pass, instr,
				      "some lanes must keep src1, which is no virtual VGPR");
	*built = build_dpp_form(shuffle, instr, opcode);

	const Verdict verdict = check_sources(pass, *built);

	if (verdict != APPLIED)
		instr_erase(*built);
	return verdict;
}

Verdict build_shuffling_reader(Dpp *dpp, const Shuffle *shuffle, const Operand *use, Instr **built)
{
	Instr *reader = use->parent;

	if (reader->flags & INSTR_BUNDLED)
		return decline_reader(dpp->pass, reader, "it is in a bundle");
	if (instr_modifies(reader, REG_EXEC))
		return decline_reader(dpp->pass, reader, "it changes $exec");
	if (use == instr_named(reader, NAME_src0))
		return shuffle_src0(dpp, shuffle, reader, built);
	if (use != instr_named(reader, NAME_src1))
		return decline_reader(dpp->pass, reader, "DPP applies only to src0");

	Instr *swapped = build_clone(cursor_before(reader), reader);
	const Verdict verdict =
		instr_commute(swapped)
			? shuffle_src0(dpp, shuffle, swapped, built)
			: decline_reader(dpp->pass, reader,
					 "DPP applies only to src0, and the sources cannot swap");

	instr_erase(swapped);
	return verdict;
}
