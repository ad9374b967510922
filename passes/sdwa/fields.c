/* Recognises the shifts, masks and ORs that only move a byte or a word within a register. */
#include "passes/sdwa/sdwa.h"
#include "passes/shared/moves.h"

unsigned selection_offset(Selection selection)
{
	return selection <= SELECT_BYTE_3 ? 8 * selection : selection == SELECT_WORD_1 ? 16 : 0;
}

unsigned selection_bits(Selection selection)
{
	return selection <= SELECT_BYTE_3 ? 8 : selection == SELECT_DWORD ? 32 : 16;
}

Selection selection_at(int64_t offset, int64_t bits)
{
	Selection selection = SELECT_BYTE_0;

	while (selection < SELECT_DWORD &&
	       (selection_offset(selection) != offset || selection_bits(selection) != bits))
		selection++;
	return selection;
}

/* llc does not look for constants in part of a register. */
static bool whole_constant(const Function *fn, const Operand *operand, int64_t *value)
{
	return !operand->subreg && operand_constant(fn, operand, value) &&
	       (is_imm(operand) || reg_only_definition(fn, operand->reg));
}

static Verdict match_shift(Pass *pass, FieldMove *move)
{
	const Instr *shift = move->instr;
	const int width = instr_is(shift, TRAIT_shifts_half) ? 16 : 32;
	int64_t amount = 0;

	move->kind = instr_is(shift, TRAIT_shifts_left) ? FIELD_DEPOSIT : FIELD_EXTRACT;
	move->value = instr_named(shift, NAME_src1);
	move->signed_bits = (uint8_t)(instr_is(shift, TRAIT_extends_sign) ? width : 0);
	if (!whole_constant(pass->fn, instr_named(shift, NAME_src0), &amount))
		return UNRELATED;
	move->selection = amount > 0 ? selection_at(amount, width - amount) : SELECT_DWORD;
	if (move->selection == SELECT_DWORD)
		return DECLINE(pass, "a %d-bit shift by %lld does not leave one byte or word",
			       width, (long long)amount);
	if (instr_has_modifiers(shift))
		return DECLINE(pass, "a selection cannot carry the shift's modifiers");
	return APPLIED;
}

/* The hardware takes the width modulo 32, so a width of 32 gives zero and not the dword. */
static Verdict match_bit_field(Pass *pass, FieldMove *move)
{
	int64_t offset = 0, bits = 0;

	move->value = instr_named(move->instr, NAME_src0);
	move->signed_bits = instr_is(move->instr, TRAIT_extends_sign) ? 32 : 0;
	if (!whole_constant(pass->fn, instr_named(move->instr, NAME_src1), &offset) ||
	    !whole_constant(pass->fn, instr_named(move->instr, NAME_src2), &bits))
		return UNRELATED;
	move->selection = selection_at(offset, bits);
	if (move->selection == SELECT_DWORD)
		return DECLINE(pass, "%lld bits from bit %lld are not a byte or a word",
			       (long long)bits, (long long)offset);
	return APPLIED;
}

static Verdict match_mask(Pass *pass, FieldMove *move)
{
	const Operand *first = instr_named(move->instr, NAME_src0);
	const Operand *second = instr_named(move->instr, NAME_src1);
	int64_t mask = 0;

	move->value = whole_constant(pass->fn, first, &mask) ? second : first;
	if (move->value == first && !whole_constant(pass->fn, second, &mask))
		return UNRELATED;
	if (mask != UINT8_MAX && mask != UINT16_MAX)
		return DECLINE(pass, "the mask %lld keeps neither the low byte nor the low word",
			       (long long)mask);
	move->selection = mask == UINT8_MAX ? SELECT_BYTE_0 : SELECT_WORD_0;
	return APPLIED;
}

static const Instr *selecting_definition(const Function *fn, const Operand *source)
{
	const Instr *instr = is_virtual(source) ? reg_only_definition(fn, source->reg) : nullptr;

	return instr && instr_named(instr, NAME_dst_sel) ? instr : nullptr;
}

static uint32_t written_bits(const Instr *instr)
{
	const Selection selection = (Selection)instr_named_imm(instr, NAME_dst_sel);

	return UINT32_MAX >> (32 - selection_bits(selection)) << selection_offset(selection);
}

/* A sign that is extended from the top of the register goes nowhere. */
static bool pads_with_zeros(const Instr *instr)
{
	const int64_t unused = instr_named_imm(instr, NAME_dst_unused);

	return unused == UNUSED_PAD || (unused == UNUSED_SEXT && written_bits(instr) >> 31);
}

static Verdict match_merge(Pass *pass, FieldMove *move)
{
	move->kind = FIELD_MERGE;
	move->value = instr_named(move->instr, NAME_src0);
	move->rest = instr_named(move->instr, NAME_src1);

	const Instr *field = selecting_definition(pass->fn, move->value);
	const Instr *rest = selecting_definition(pass->fn, move->rest);

	if (!field || !rest)
		return UNRELATED;
	if (written_bits(field) & written_bits(rest))
		return DECLINE(pass, "the fields that the two sources lie in overlap");
	if (!pads_with_zeros(field) || instr_named_imm(rest, NAME_dst_unused) != UNUSED_PAD)
		return DECLINE(pass, "a source is not padded with zeros outside its field");
	move->selection = (Selection)instr_named_imm(field, NAME_dst_sel);
	return APPLIED;
}

bool may_move_field(const Instr *instr)
{
	return instr_is(instr, TRAIT_moves_field) && !(instr->flags & INSTR_BUNDLED);
}

static Verdict match_operation(Pass *pass, FieldMove *move)
{
	if (instr_is(move->instr, TRAIT_bitwise_or))
		return match_merge(pass, move);
	if (instr_is(move->instr, TRAIT_bitwise_and))
		return match_mask(pass, move);
	if (instr_is(move->instr, TRAIT_extracts_field))
		return match_bit_field(pass, move);
	return match_shift(pass, move);
}

static bool holds_one_value(const Function *fn, const Operand *operand)
{
	return is_virtual(operand) &&
	       (!reg_definition(fn, operand->reg) || reg_only_definition(fn, operand->reg));
}

Verdict match_field_move(Pass *pass, Instr *instr, FieldMove *move)
{
	*move = (FieldMove){ .instr = instr, .result = instr->operands };

	const Verdict verdict = match_operation(pass, move);

	if (verdict != APPLIED || move->kind == FIELD_MERGE)
		return verdict;
	if (!is_reg(move->value))
		return UNRELATED;
	if (!holds_one_value(pass->fn, move->value) || !holds_one_value(pass->fn, move->result) ||
	    move->result->subreg)
		return DECLINE(pass, "%s and %s must be virtual registers that are written once",
			       describe_operand(pass, move->result),
			       describe_operand(pass, move->value));
	return APPLIED;
}

Instr *only_partner(const Function *fn, const FieldMove *move)
{
	if (move->kind == FIELD_EXTRACT) {
		const Operand *use = reg_only_real_use(fn, move->result->reg);

		return use ? use->parent : nullptr;
	}
	return reg_only_real_user(fn, move->value->reg) ? reg_only_definition(fn, move->value->reg)
							: nullptr;
}
