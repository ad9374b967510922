/* An instruction takes over a field move, as a selection on one of its sources or its result. */
#include "mir/analysis/nearby.h"
#include "passes/sdwa/sdwa.h"
#include "passes/shared/physical.h"
#include "passes/shared/short_form.h"

static void make_sdwa(Host *host)
{
	if (host->instr == host->original)
		host->instr = rebuild_as_sdwa(host->instr);
}

static Selection selection_of(const Instr *instr, OperandName name)
{
	const Operand *selection = instr_named(instr, name);

	return selection ? (Selection)selection->imm : SELECT_DWORD;
}

static unsigned selection_end(Selection selection)
{
	return selection_offset(selection) + selection_bits(selection);
}

/* Field `part` of field `whole`, or SELECT_DWORD if it does not lie within. */
static Selection select_within(Selection whole, Selection part)
{
	if (part == SELECT_DWORD)
		return whole;
	if (selection_end(part) > selection_bits(whole))
		return SELECT_DWORD;
	return selection_at(selection_offset(whole) + selection_offset(part), selection_bits(part));
}

/* llc does not take the low byte of a higher byte, although it could. */
static bool nests(Selection whole, Selection part)
{
	return select_within(whole, part) != SELECT_DWORD &&
	       (part == SELECT_DWORD || part == whole || selection_bits(whole) == 16);
}

static void rename_register(const Operand *operand, const Operand *model, OperandFlags flags)
{
	operand_set_reg(operand, model->reg);
	operand_set_subreg(operand, model->subreg);
	operand_set_flags(operand, flags, false);
	operand_set_flags(operand, model->flags & flags, true);
}

/* ---- Sources ---- */

typedef struct {
	OperandName value, selection, modifiers;
} Slot;

static const Slot slots[] = { { NAME_src0, NAME_src0_sel, NAME_src0_modifiers },
			      { NAME_src1, NAME_src1_sel, NAME_src1_modifiers } };

static bool reads_result(const Operand *source, const FieldMove *move)
{
	return source && is_reg(source) && source->reg == move->result->reg && !source->subreg;
}

bool selections_compose(const FieldMove *move, const Instr *host)
{
	if (move->kind != FIELD_EXTRACT)
		return move->kind == FIELD_MERGE ||
		       nests(move->selection, selection_of(host, NAME_dst_sel));
	for (size_t i = 0; i < COUNT_OF(slots); i++)
		if (reads_result(instr_named(host, slots[i].value), move) &&
		    !nests(move->selection, selection_of(host, slots[i].selection)))
			return false;
	return true;
}

static void read_value_directly(const Operand *source, const FieldMove *move)
{
	rename_register(source, move->value, FLAG_UNDEF | FLAG_KILL);
	operand_set_flags(move->value, FLAG_KILL, false);
}

static bool type_is_half(OperandType type)
{
	return type == TYPE_literal_i16 || type == TYPE_literal_f16 || type == TYPE_inline_i16 ||
	       type == TYPE_inline_f16;
}

static bool type_is_float(OperandType type)
{
	return type == TYPE_literal_f16 || type == TYPE_literal_f32 || type == TYPE_inline_f16 ||
	       type == TYPE_inline_f32;
}

static Verdict extract_into(Pass *pass, const FieldMove *move, Host *host, const Slot *slot)
{
	const Opcode opcode = sdwa_opcode(host->instr);
	const OperandType type =
		opcode_operand_type(opcode, (unsigned)opcode_operand_index(opcode, slot->value));
	const Selection own = selection_of(host->instr, slot->selection);
	const Selection both = select_within(move->selection, own);
	const unsigned bits_read = type_is_half(type) ? 16 : 32;
	const bool extension_is_read = selection_bits(both) < bits_read;
	const bool extends_sign = move->signed_bits && own == SELECT_DWORD;
	int64_t modifiers = instr_named_imm(host->instr, slot->modifiers);

	if (move->signed_bits && opcode == OP_V_CNDMASK_B32_sdwa)
		return DECLINE(pass, "the sources of V_CNDMASK_B32 have no sext modifier");
	if (extends_sign && extension_is_read && type_is_float(type))
		return DECLINE(pass, "a floating-point source has no sext modifier");
	if (extends_sign && move->signed_bits < bits_read && pass->target->generation < GFX10)
		return DECLINE(pass,
			       "the 16-bit shift clears the high word, which sext would fill");
	/* The narrower selection decides how the field is extended. */
	if (extension_is_read && own == SELECT_DWORD)
		modifiers &= ~MODIFIER_SEXT;
	if (extends_sign || (move->signed_bits && !extension_is_read))
		modifiers |= MODIFIER_SEXT;
	make_sdwa(host);
	read_value_directly(instr_named(host->instr, slot->value), move);
	operand_set_imm(instr_named(host->instr, slot->selection), both);
	operand_set_imm(instr_named(host->instr, slot->modifiers), modifiers);
	return APPLIED;
}

static const Operand *preserved_value(const Instr *instr)
{
	return instr_named_imm(instr, NAME_dst_unused) == UNUSED_PRESERVE &&
			       is_tied(instr->operands)
		       ? operand_tied_to(instr->operands)
		       : nullptr;
}

static Verdict absorb_extract(Pass *pass, const FieldMove *move, Host *host)
{
	if (opcode_is(sdwa_opcode(host->instr), TRAIT_sdwa_without_modifiers))
		return DECLINE(pass, "a conversion from an 8-bit float reads no selected field");
	for (size_t i = 0; i < COUNT_OF(slots); i++)
		if (reads_result(instr_named(host->instr, slots[i].value), move))
			return extract_into(pass, move, host, &slots[i]);
	/* Masking the low word is idle if the high word is then overwritten. */
	if (!reads_result(preserved_value(host->instr), move) || !operand_is_vgpr(move->value) ||
	    move->selection != SELECT_WORD_0 ||
	    selection_of(host->instr, NAME_dst_sel) != SELECT_WORD_1)
		return DECLINE(pass, "only src0 and src1 of %s have a selection",
			       describe_opcode(pass, host->instr->opcode));
	make_sdwa(host);
	read_value_directly(preserved_value(host->instr), move);
	return APPLIED;
}

/* ---- Results ---- */

static void write_result_directly(const Instr *host, const FieldMove *move, Selection selection,
				  UnusedBits unused)
{
	rename_register(host->operands, move->result, FLAG_UNDEF | FLAG_DEAD);
	operand_set_imm(instr_named(host, NAME_dst_sel), selection);
	operand_set_imm(instr_named(host, NAME_dst_unused), unused);
	instr_erase(move->instr);
}

/* Whether what the shift keeps of the host's result is its field amid zeros. */
static bool keeps_only_field(const FieldMove *move, const Instr *host)
{
	const Selection own = selection_of(host, NAME_dst_sel);
	const int64_t unused = instr_named_imm(host, NAME_dst_unused);
	const bool reaches_top = selection_end(own) >= selection_bits(move->selection);

	return unused == UNUSED_PAD ||
	       (reaches_top && (unused == UNUSED_SEXT || !selection_offset(own)));
}

static Verdict absorb_deposit(Pass *pass, const FieldMove *move, Host *host)
{
	const Opcode opcode = sdwa_opcode(host->instr);
	const Selection own = selection_of(host->instr, NAME_dst_sel);

	if (!opcode_has_operand(opcode, NAME_dst_sel) || opcode_is(opcode, TRAIT_sdwa_accumulates))
		return DECLINE(pass, "%s writes only whole registers",
			       describe_opcode(pass, opcode));
	if (move->value->subreg || host->instr->operands[0].subreg ||
	    host->instr->operands[0].reg != move->value->reg)
		return DECLINE(pass, "%s is not the whole result of %s",
			       describe_operand(pass, move->value), describe_opcode(pass, opcode));
	if (!keeps_only_field(move, host->instr))
		return DECLINE(pass, "the shift keeps bits of %s that are outside its dst_sel",
			       describe_operand(pass, move->value));
	make_sdwa(host);
	write_result_directly(host->instr, move, select_within(move->selection, own), UNUSED_PAD);
	return APPLIED;
}

static bool survives_sinking(const Operand *physical, const Instr *place)
{
	if (is_def(physical))
		return !result_may_be_read(physical) &&
		       physical_liveness_before(place, physical->reg, READER_DISTANCE) ==
			       NEARBY_DEAD;
	return survives_until(physical->parent, place, physical->reg, READER_DISTANCE);
}

/* The OR's lanes are the only ones that count, so $exec may change on the way. */
static const Operand *anchoring_register(Sdwa *sdwa, const Instr *host, const Instr *place)
{
	const Census *census = take_census(sdwa->pass->scratch, sdwa->pass->fn, &sdwa->census);

	for_each_operand (operand, host) {
		if (is_virtual(operand) && lanes_see_different_rounds(&sdwa->graph, operand->reg,
								      host->block, place->block))
			return operand;
		if (!is_physical(operand) || (is_implicit(operand) && operand->reg == REG_EXEC) ||
		    (operand->reg == REG_MODE && !bitset_has(census->written, REG_MODE)))
			continue;
		if (!survives_sinking(operand, place))
			return operand;
	}
	return nullptr;
}

static Verdict absorb_merge(Sdwa *sdwa, const FieldMove *move, Host *host)
{
	const Operand *anchor = anchoring_register(sdwa, host->instr, move->instr);

	if (anchor)
		return DECLINE(sdwa->pass, "%s may change between %s and the OR",
			       describe_operand(sdwa->pass, anchor),
			       describe_opcode(sdwa->pass, host->instr->opcode));
	make_sdwa(host);
	forget_kills(sdwa, host->instr);
	instr_reinsert(host->instr, move->instr->block, move->instr);
	instr_append(host->instr, reg_operand(move->rest->reg, move->rest->subreg, FLAG_IMPLICIT));
	operands_tie(host->instr->operands, &host->instr->operands[host->instr->operand_count - 1]);
	write_result_directly(host->instr, move, move->selection, UNUSED_PRESERVE);
	return APPLIED;
}

Verdict absorb(Sdwa *sdwa, const FieldMove *move, Host *host)
{
	if (move->kind == FIELD_MERGE)
		return absorb_merge(sdwa, move, host);
	if (move->kind == FIELD_DEPOSIT)
		return absorb_deposit(sdwa->pass, move, host);
	return absorb_extract(sdwa->pass, move, host);
}
