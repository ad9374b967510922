/*
 * A value offered to a source operand, which takes it as the instruction stands, or once the
 * instruction has another form or has been commuted.
 *
 * Every use answers before any is changed, so two constants may each be accepted where only one
 * fits.  The second is turned away when the folds are made.
 */
#include "mir/analysis/nearby.h"
#include "passes/fold_operands/fold.h"
#include "passes/shared/commute.h"
#include "passes/shared/transfer.h"

FOLD_RULE(untie_accumulator, "turn a MAC or FMAC into the MAD or FMA whose src2 takes the value");
FOLD_RULE(take_literal_form, "give S_FMAC_F32 or S_SETREG_B32 the opcode that holds a literal");

Verdict decline_illegal(Pass *pass, const Offer *offer)
{
	const Place place = offer->place;

	if (offer->value.is_partial)
		return DECLINE(pass, "%s is only a part of the value",
			       describe_operand(pass, operand_at(place)));
	return DECLINE(pass, "%s",
		       describe_objection(pass, place.instr, place.index, &offer->value.operand));
}

/* A vector move writes only the active lanes, so the same lanes must be active at the use. */
static bool exec_may_differ(const Offer *offer)
{
	return is_virtual(&offer->value.operand) && instr_find_use(offer->value.move, REG_EXEC) &&
	       exec_may_change_between(offer->value.move, offer->place.instr);
}

Verdict accept_fold(Folder *folder, Fold fold)
{
	const Operand *use = operand_at(fold.offer.place);

	folder->some_source_accepted = true;
	if (exec_may_differ(&fold.offer))
		return DECLINE(folder->pass, "$exec may change between the move and this use of %s",
			       describe_operand(folder->pass, use));
	fold.reg = use->reg;
	fold.subreg = use->subreg;
	vector_push(folder->pass->scratch, &folder->folds, fold);
	return UNRELATED;
}

/* ---- Other forms of the instruction ---- */

/* The two opcodes have their sources in the same places, so a change of name tells. */
static Verdict check_as(Pass *pass, const Offer *offer, Opcode opcode)
{
	Instr *instr = offer->place.instr;
	const Opcode original = instr->opcode;

	instr_set_opcode(instr, opcode);

	const Verdict verdict = value_is_legal(&offer->value, offer->place)
					? APPLIED
					: decline_illegal(pass, offer);

	instr_set_opcode(instr, original);
	return verdict;
}

static Verdict untie_accumulator(Pass *pass, const Offer *offer)
{
	Instr *instr = offer->place.instr;
	const Opcode untied = opcode_related(instr->opcode, RELATION_three_address);

	if (!untied || instr->opcode == OP_V_MAC_LEGACY_F32_e64 ||
	    operand_at(offer->place) != instr_named(instr, NAME_src2))
		return UNRELATED;
	if (check_as(pass, offer, untied) == DECLINED)
		return DECLINED;
	free_accumulator(instr, untied);
	return APPLIED_AS(pass, "it becomes %s", describe_opcode(pass, untied));
}

static Verdict take_literal_form(Pass *pass, const Offer *offer)
{
	Instr *instr = offer->place.instr;
	const Opcode with_literal = opcode_related(instr->opcode, RELATION_with_literal);
	const OperandType type = opcode_operand_type(with_literal, offer->place.index);

	if (!with_literal || !is_imm(&offer->value.operand) ||
	    subtarget_operand_class(pass->target, with_literal, offer->place.index))
		return UNRELATED;
	if (type == TYPE_k32 && check_as(pass, offer, with_literal) == DECLINED)
		return DECLINED;
	instr_set_opcode(instr, with_literal);
	operand_set_imm(operand_at(offer->place), offer->value.operand.imm);
	return APPLIED_AS(pass, "it becomes %s", describe_opcode(pass, with_literal));
}

static bool commute_distinct_registers(Instr *instr, unsigned index, int partner)
{
	return partner != NO_OPERAND && is_reg(&instr->operands[partner]) &&
	       !operand_equal(&instr->operands[index], &instr->operands[partner]) &&
	       instr_commute(instr);
}

static Verdict offer_commuted(Folder *folder, const Offer *offer)
{
	Instr *instr = offer->place.instr;
	const unsigned index = offer->place.index;
	const int partner = commute_partner(instr, index);
	Fold fold = { .offer = { offer->value, { instr, (unsigned)partner } }, .commuted = true };

	if (!commute_distinct_registers(instr, index, partner))
		return decline_illegal(folder->pass, offer);
	if (value_is_legal(&offer->value, fold.offer.place))
		return accept_fold(folder, fold);
	if (!instr_is(instr, TRAIT_makes_carry) || is_reg(&offer->value.operand)) {
		instr_commute(instr);
		return decline_illegal(folder->pass, offer);
	}
	/* llc leaves the operands swapped here, which does no harm. */
	if (!reg_is_vgpr(folder->fn, instr->operands[index].reg))
		return decline_illegal(folder->pass, &fold.offer);
	fold.needs_short_form = true;
	return accept_fold(folder, fold);
}

/* ---- The answer ---- */

/* gfx1250 repeats the low word of a constant in both halves of a packed 32-bit float operand. */
static bool would_lose_high_word(const Subtarget *target, const Offer *offer)
{
	const Operand *constant = &offer->value.operand;

	return is_imm(constant) && subtarget_has(target, FEATURE_gfx1250_insts) &&
	       operand_type(operand_at(offer->place)) == TYPE_literal_v2f32 &&
	       (uint32_t)constant->imm != (uint32_t)((uint64_t)constant->imm >> 32);
}

static bool may_select_halves(const Offer *offer)
{
	return is_imm(&offer->value.operand) && !offer->value.is_partial &&
	       can_select_halves(offer->place, offer->value.operand.imm);
}

Verdict offer_to_source(Folder *folder, const Offer *offer)
{
	Pass *pass = folder->pass;
	Instr *instr = offer->place.instr;

	if (check_loop_exit(folder, offer) == DECLINED)
		return DECLINED;
	if (value_is_legal(&offer->value, offer->place) || may_select_halves(offer)) {
		if (would_lose_high_word(folder->target, offer))
			return DECLINE(pass, "the two words of %s differ, and %.*s reads only one",
				       describe_operand(pass, &offer->value.operand),
				       STR_ARG(subtarget_name(folder->target)));
		return accept_fold(folder, (Fold){ .offer = *offer });
	}
	if (TRY_WITH(pass, untie_accumulator, instr, pass, offer))
		return accept_fold(folder, (Fold){ .offer = *offer });
	if (TRY_WITH(pass, take_literal_form, instr, pass, offer))
		return UNRELATED;
	return offer_commuted(folder, offer);
}

/* ---- Making the folds ---- */

/* A matrix instruction has a twin whose result is early clobber instead of tied to src2. */
static bool untie_matrix_accumulator(const Operand *accumulator)
{
	Instr *instr = accumulator->parent;
	const Opcode twin = opcode_related(instr->opcode, RELATION_mfma_early_clobber);

	if (!twin)
		return false;
	instr_set_opcode(instr, twin);
	operand_untie(accumulator);
	if (opcode_operand(twin, 0)->early_clobber)
		operand_set_flags(&instr->operands[0], FLAG_EARLY_CLOBBER, true);
	return true;
}

static Verdict place_constant(Pass *pass, const Offer *offer)
{
	const Operand *use = operand_at(offer->place), *constant = &offer->value.operand;

	if (may_select_halves(offer) && place_inline_halves(offer->place, constant->imm))
		return APPLIED_AS(pass, "%s is inline in %s, with the right halves selected",
				  describe_operand(pass, constant),
				  describe_place(pass, use->parent, offer->place.index));
	if (!value_is_legal(&offer->value, offer->place))
		return decline_illegal(pass, offer);
	if (is_tied(use) && !untie_matrix_accumulator(use))
		return DECLINE(pass, "%s shares its register with the result",
			       describe_place(pass, use->parent, offer->place.index));
	operand_set_imm(use, constant->imm);
	return APPLIED_AS(pass, "%s is %s in %s", describe_operand(pass, use),
			  operand_is_inline_in_place(use) ? "inline" : "a literal",
			  describe_place(pass, use->parent, offer->place.index));
}

static Verdict place_register(Pass *pass, const Offer *offer)
{
	const Operand *use = operand_at(offer->place), *source = &offer->value.operand;
	const RegClass wanted =
		subtarget_operand_class(pass->target, use->parent->opcode, offer->place.index);

	if (is_virtual(source) && !operand_constrain(pass->fn, source, wanted))
		return DECLINE(pass, "%s cannot be narrowed to the %.*s that %s takes",
			       describe_operand(pass, source), STR_ARG(class_name(wanted)),
			       describe_place(pass, use->parent, offer->place.index));
	operand_set_subreg(use, NO_SUBREG);
	operand_substitute(use, source->reg, source->subreg);
	operand_set_flags(use, FLAG_UNDEF, is_undef(source));
	operand_set_flags(use, FLAG_KILL, false);
	reg_clear_kills(pass->fn, source->reg);
	return APPLIED_AS(pass, "%s reads %s",
			  describe_place(pass, use->parent, offer->place.index),
			  describe_operand(pass, use));
}

static Verdict place_value(Pass *pass, const Offer *offer)
{
	if (is_imm(&offer->value.operand))
		return place_constant(pass, offer);
	if (is_reg(&offer->value.operand))
		return place_register(pass, offer);
	operand_replace(operand_at(offer->place), offer->value.operand);
	return APPLIED;
}

/* Commuting for a later use, or a fold that came by another way, may have overtaken it. */
static bool still_stands(const Fold *fold)
{
	const Place place = fold->offer.place;

	return place.index < place.instr->operand_count && is_use(operand_at(place)) &&
	       operand_at(place)->reg == fold->reg && operand_at(place)->subreg == fold->subreg;
}

static bool make_fold(Folder *folder, const Fold *fold)
{
	const Offer *offer = &fold->offer;

	if (fold->needs_short_form && try_short_carry(folder, offer->place.instr))
		return true;
	return TRY_AS(folder->pass, fold->is_splat ? &fold_splat_rule : rule_for(&offer->value),
		      offer->place.instr,
		      fold->needs_short_form ? decline_illegal(folder->pass, offer)
					     : place_value(folder->pass, offer));
}

void make_folds(Folder *folder)
{
	folder->users.count = 0;
	for_each (fold, &folder->folds) {
		Instr *instr = fold->offer.place.instr;

		if (!still_stands(fold))
			continue;
		if (!make_fold(folder, fold)) {
			if (fold->commuted)
				instr_commute(instr);
		} else if (is_imm(&fold->offer.value.operand)) {
			vector_push(folder->pass->scratch, &folder->users, instr);
		}
	}
	folder->folds.count = 0;
	for_each (user, &folder->users)
		try_evaluate(folder, *user);
}
