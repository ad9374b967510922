/* The life of one move: its value is offered to each use, and it goes when none is left. */
#include "passes/fold_operands/fold.h"

FOLD_RULE(fold_constant, "put a constant in place of the register that holds it");
FOLD_RULE(fold_register, "read the source of a copy in place of its result");
FOLD_RULE(fold_address, "put a symbol or a frame index in place of the register that holds it");
FOLD_RULE(erase_unused_move, "erase a move or a REG_SEQUENCE whose last use has gone");

const Rule *rule_for(const Value *value)
{
	if (is_imm(&value->operand))
		return &fold_constant_rule;
	return is_reg(&value->operand) ? &fold_register_rule : &fold_address_rule;
}

/* ---- Offers ---- */

static Value value_for(Instr *move, const Operand *use)
{
	Value value = { .operand = *moved_value(move), .move = move };

	if (is_imm(&value.operand))
		value.is_partial =
			!constant_part(value.operand.imm, use->subreg, &value.operand.imm);
	else
		value.is_partial = use->subreg != NO_SUBREG;
	return value;
}

/* A 16-bit operand names a whole SGPR, and reads its low half. */
static bool part_survives(const Function *fn, const Offer *offer)
{
	const Subreg part = operand_at(offer->place)->subreg;

	return !is_reg(&offer->value.operand) || !part ||
	       (part == SUB_lo16 && reg_is_sgpr(fn, offer->value.operand.reg));
}

/* Whether the place could ever hold anything but the register that it has. */
static Verdict check_place(Folder *folder, const Offer *offer)
{
	Pass *pass = folder->pass;
	const Operand *use = operand_at(offer->place);

	if (instr_is(use->parent, TRAIT_sdwa))
		return DECLINE(pass, "SDWA selects bytes and words of %s, which stays as it is",
			       describe_operand(pass, use));
	if (is_implicit(use))
		return DECLINE(pass, "%s is an implicit operand", describe_operand(pass, use));
	if (!part_survives(folder->fn, offer))
		return DECLINE(pass, "%s is only a part of the copy", describe_operand(pass, use));
	return UNRELATED;
}

static Verdict offer_to_declared_operand(Folder *folder, const Offer *offer)
{
	const Instr *instr = offer->place.instr;
	const unsigned index = offer->place.index;
	const bool takes_constants = type_is_source(opcode_operand_type(instr->opcode, index));

	if ((takes_constants && is_imm(&offer->value.operand)) ||
	    (subtarget_operand_class(folder->target, instr->opcode, index) &&
	     !instr_is(instr, TRAIT_variadic)))
		return offer_to_source(folder, offer);
	return DECLINE(folder->pass, "%s has no register class to say what could replace %s",
		       describe_place(folder->pass, instr, index),
		       describe_operand(folder->pass, operand_at(offer->place)));
}

static Verdict answer_with_copy(Folder *folder, Offer *offer)
{
	if (is_reg(&offer->value.operand)) {
		try_forward_copy(folder, offer);
		return UNRELATED;
	}
	/* The new move may have no room for the constant, and says so. */
	if (try_fold_through_copy(folder, offer) && is_reg(operand_at(offer->place)))
		return offer_to_source(folder, offer);
	return UNRELATED;
}

/* UNRELATED if a more particular rule has reported, or the answer is yet to come. */
static Verdict answer(Folder *folder, Offer *offer)
{
	const Operand *value = &offer->value.operand;
	const Instr *user = offer->place.instr;

	if (check_place(folder, offer) == DECLINED)
		return DECLINED;
	if (user->opcode == OP_REG_SEQUENCE) {
		offer_through_sequence(folder, offer);
		return DECLINE(folder->pass, "REG_SEQUENCE is only the way to its result's uses, "
					     "and keeps its inputs");
	}
	if (instr_is_copy(user))
		return answer_with_copy(folder, offer);
	if (is_frame_index(value) && resolves_frame_index(folder->fn, offer->place))
		try_fold_stack_address(folder, offer);
	else if (reads_a_lane(offer->place) &&
		 (!is_reg(value) || reg_is_sgpr(folder->fn, value->reg)))
		try_read_uniform_lane(folder, offer);
	else
		return offer_to_declared_operand(folder, offer);
	return UNRELATED;
}

/* Offers are taken from the top, and those added since `first` are to go in their own order. */
static void reverse_offers(Folder *folder, uint32_t first)
{
	for (uint32_t end = folder->offers.count; first + 1 < end; first++, end--) {
		const Offer swapped = folder->offers.items[first];

		folder->offers.items[first] = folder->offers.items[end - 1];
		folder->offers.items[end - 1] = swapped;
	}
}

static void offer_to_uses(Folder *folder, Instr *move)
{
	for_each_real_use (use, folder->fn, move->operands[0].reg)
		vector_push(folder->pass->scratch, &folder->offers,
			    (Offer){ value_for(move, use), place_of(use) });
	reverse_offers(folder, 0);
	while (folder->offers.count) {
		Offer offer = vector_pop(&folder->offers);
		const uint32_t waiting = folder->offers.count;

		if (offer.place.index >= offer.place.instr->operand_count ||
		    !is_use(operand_at(offer.place)))
			continue;
		/* Commuting for one use may have brought another part of the constant here. */
		if (operand_at(offer.place)->reg == move->operands[0].reg)
			offer.value = value_for(move, operand_at(offer.place));
		TRY_AS(folder->pass, rule_for(&offer.value), offer.place.instr,
		       answer(folder, &offer));
		reverse_offers(folder, waiting);
	}
}

/* An operation on constants goes whole, even if the encoding could not have held them. */
static void evaluate_users(Folder *folder, Reg constant)
{
	folder->users.count = 0;
	for_each_real_use (use, folder->fn, constant)
		if (!folder->users.count || vector_last(&folder->users) != use->parent)
			vector_push(folder->pass->scratch, &folder->users, use->parent);
	for_each (user, &folder->users)
		try_evaluate(folder, *user);
}

/* ---- What is left ---- */

static Verdict erase_unused_move(Pass *pass, Instr *move)
{
	const Operand *use = reg_first_real_use(pass->fn, move->operands[0].reg);

	if (use && is_reg(&move->operands[1]))
		return UNRELATED;
	if (use)
		return DECLINE(pass, "%s still reads %s",
			       describe_opcode(pass, use->parent->opcode),
			       describe_reg(pass, use->reg));
	for_each_operand (operand, move)
		if (is_implicit(operand) && is_def(operand) && !is_dead(operand))
			return DECLINE(pass, "it also defines %s", describe_operand(pass, operand));
	instr_erase(move);
	return APPLIED;
}

/* The move or REG_SEQUENCE that may have had no other use than this erased move. */
static Instr *feeder_of(const Function *fn, const Instr *move)
{
	const Operand *source = &move->operands[1];
	Instr *feeder = is_reg(source) ? reg_definition(fn, source->reg) : nullptr;

	if (!feeder || move->opcode == OP_REG_SEQUENCE ||
	    (!instr_is(feeder, TRAIT_plain_move) && feeder->opcode != OP_REG_SEQUENCE))
		return nullptr;
	return feeder->operands[0].reg == source->reg && !reg_first_real_use(fn, source->reg)
		       ? feeder
		       : nullptr;
}

static void erase_unused_chain(Folder *folder, Instr *move)
{
	while (move && TRY(folder->pass, erase_unused_move, move))
		move = feeder_of(folder->fn, move);
}

/* A physical register may be written again before the uses, unless nothing can write it. */
static bool has_lasting_value(const Operand *source)
{
	if (is_reg(source))
		return !is_physical(source) || physical_is_constant(source->reg);
	return is_imm(source) || is_frame_index(source) || is_global(source);
}

void spread_move(Folder *folder, Instr *move)
{
	const Operand *source = moved_value(move);

	if (!source || !has_lasting_value(source) || !is_virtual(&move->operands[0]))
		return;
	if (instr_is_copy(move)) {
		try_widen_half_copy(folder, move);
		if (try_build_in_agprs(folder, move))
			return;
	}
	if (is_imm(source))
		evaluate_users(folder, move->operands[0].reg);
	folder->some_source_accepted = false;
	offer_to_uses(folder, move);
	make_folds(folder);
	erase_unused_chain(folder, move);
	if (move->block && !folder->some_source_accepted)
		try_vectorize_frame_offset(folder, move);
}
