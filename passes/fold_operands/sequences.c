/*
 * A value offered to an input of a REG_SEQUENCE goes on to the uses that read that part of the
 * result.  If every part holds the same constant, a use of the whole may take that constant too:
 * matrix instructions repeat an inline constant across their accumulator.
 */
#include "passes/fold_operands/fold.h"

FOLD_RULE(fold_splat, "put a constant in place of a tuple that holds it in every element");

typedef struct {
	int64_t constant;
	RegClass element; /* NO_CLASS if the inputs are no splat */
} Splat;

const Operand *input_origin(const Function *fn, const Operand *input)
{
	/* Unreachable code may copy in a circle. */
	for (uint32_t steps = 0; steps < fn->regs.count && is_reg(input) && !input->subreg;
	     steps++) {
		const Instr *move = reg_definition(fn, input->reg);
		const Operand *source = move ? moved_value(move) : nullptr;

		if (!source || !(is_imm(source) || is_virtual(source)))
			break;
		input = source;
	}
	return input;
}

bool inputs_share_class(const Function *fn, const Instr *sequence)
{
	for_each_input (input, sequence)
		if (!class_common(operand_class(fn, &sequence->operands[1]),
				  operand_class(fn, input)))
			return false;
	return true;
}

/* ---- Splats ---- */

static RegClass element_class(RegClass tuple, unsigned bits)
{
	return class_of_part(tuple, subreg_at(0, bits));
}

static bool repeats_word(const Function *fn, const Instr *sequence, int64_t *constant)
{
	*constant = input_origin(fn, &sequence->operands[1])->imm;
	for_each_input (input, sequence)
		if (input_origin(fn, input)->imm != *constant)
			return false;
	return true;
}

static int64_t pair_value(const Function *fn, const Operand *low)
{
	return (int64_t)((uint64_t)input_origin(fn, low + 2)->imm << 32 |
			 (uint32_t)input_origin(fn, low)->imm);
}

static bool starts_pair(const Operand *low)
{
	const unsigned offset = subreg_offset(input_part(low));

	return offset % 64 == 0 && input_part(low) == subreg_at(offset, 32) &&
	       input_part(low + 2) == subreg_at(offset + 32, 32);
}

static bool repeats_pair(const Function *fn, const Instr *sequence, int64_t *constant)
{
	const unsigned count = instr_explicit_count(sequence);

	if (count % 4 != 1)
		return false;
	*constant = pair_value(fn, &sequence->operands[1]);
	for (unsigned i = 1; i < count; i += 4)
		if (!starts_pair(&sequence->operands[i]) ||
		    pair_value(fn, &sequence->operands[i]) != *constant)
			return false;
	return true;
}

static Splat find_splat(const Function *fn, const Instr *sequence)
{
	Splat splat = {};

	for_each_input (input, sequence)
		if (!is_imm(input_origin(fn, input)))
			return splat;
	if (!inputs_share_class(fn, sequence))
		return splat;
	if (repeats_word(fn, sequence, &splat.constant))
		splat.element = operand_class(fn, &sequence->operands[1]);
	else if (repeats_pair(fn, sequence, &splat.constant))
		splat.element = element_class(reg_class(fn, sequence->operands[0].reg), 64);
	return splat;
}

/* The width that the operand repeats an inline constant at; 0 if it does no such thing. */
static unsigned repeated_bits(OperandType type)
{
	if (type == TYPE_accumulator_i32 || type == TYPE_accumulator_f32 ||
	    type == TYPE_inline_i32 || type == TYPE_inline_f32)
		return 32;
	return type == TYPE_accumulator_f64 || type == TYPE_inline_f64 || type == TYPE_inline_i64
		       ? 64
		       : 0;
}

static bool is_aligned(const Operand *use, Splat splat)
{
	return !use->subreg || subreg_offset(use->subreg) % class_bits(splat.element) == 0;
}

/* All zeros and all ones are the same at every width. */
static bool reads_same_elements(const Operand *use, Splat splat)
{
	const unsigned bits = repeated_bits(operand_type(use));
	const RegClass wanted = subtarget_operand_class(instr_target(use->parent),
							use->parent->opcode, operand_index(use));

	return splat.constant == 0 || splat.constant == -1 ||
	       (bits && is_aligned(use, splat) &&
		class_common(element_class(wanted, bits), splat.element));
}

static Verdict accept_splat(Folder *folder, const Offer *offer, Splat splat, bool *accepted)
{
	Pass *pass = folder->pass;
	const Operand *use = operand_at(offer->place);

	if (!type_is_source(operand_type(use)) ||
	    !subtarget_operand_class(folder->target, use->parent->opcode, offer->place.index))
		return UNRELATED;
	if (!reads_same_elements(use, splat))
		return use->subreg ? UNRELATED
				   : DECLINE(pass, "%s does not repeat a constant as %.*s elements",
					     describe_place(pass, use->parent, offer->place.index),
					     STR_ARG(class_name(splat.element)));
	if (!value_is_legal(&offer->value, offer->place))
		return use->subreg ? UNRELATED : decline_illegal(pass, offer);
	*accepted = true;
	return accept_fold(folder, (Fold){ .offer = *offer, .is_splat = true });
}

static bool offer_splat(Folder *folder, Instr *move, Place place, Splat splat)
{
	const Offer offer = { { .operand = imm_operand(splat.constant), .move = move }, place };
	bool accepted = false;

	TRY_AS(folder->pass, &fold_splat_rule, place.instr,
	       accept_splat(folder, &offer, splat, &accepted));
	return accepted;
}

/* ---- The way through ---- */

static void add_readers(Folder *folder, Reg reg)
{
	for_each_real_use (use, folder->fn, reg)
		vector_push(folder->pass->scratch, &folder->readers, place_of(use));
}

static bool is_overwritten(const Operand *input)
{
	for_each_input (later, input->parent)
		if (later > input &&
		    subreg_lanes(input_part(later)) & subreg_lanes(input_part(input)))
			return true;
	return false;
}

void offer_through_sequence(Folder *folder, const Offer *offer)
{
	const Instr *sequence = offer->place.instr;
	const Operand *input = operand_at(offer->place);

	if (is_overwritten(input))
		return;

	const Splat splat = find_splat(folder->fn, sequence);

	folder->readers.count = 0;
	add_readers(folder, sequence->operands[0].reg);
	for (uint32_t i = 0; i < folder->readers.count; i++) {
		const Place reader = folder->readers.items[i];
		const Operand *use = operand_at(reader);

		if (splat.element && instr_is_copy(reader.instr)) {
			if (reader.index == 1 && is_aligned(use, splat))
				add_readers(folder, reader.instr->operands[0].reg);
		} else if (!(splat.element &&
			     offer_splat(folder, offer->value.move, reader, splat)) &&
			   use->subreg == input_part(input)) {
			vector_push(folder->pass->scratch, &folder->offers,
				    (Offer){ offer->value, reader });
		}
	}
}
