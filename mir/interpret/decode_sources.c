/* Where each source of a Computation comes from, and what its modifiers do to it. */
#include "mir/interpret/decoder.h"

#include "mir/encoding.h"

static OperandName name_of(const Operand *operand)
{
	return opcode_operand(operand->parent->opcode, operand_index(operand))->name;
}

/* ---- Formats ---- */

Format format_of_letter(const Meaning *meaning, char letter)
{
	switch (letter) {
	case 'R':
	case 'd':
		return meaning->first_type;
	case 'S':
	case 'H':
		return meaning->last_type;
	case 'n':
		return (Format){ FORMAT_SIGNED, meaning->first_type.bits == 16 ? 16 : 32 };
	case 'c':
		return (Format){ FORMAT_UNSIGNED, 6 };
	case 'm':
		return (Format){ FORMAT_CONDITION, 1 };
	default:
		return (Format){ FORMAT_BITS, letter == 'q' ? 64 : 32 };
	}
}

/* For an unknown function only the width matters, and whether there are two elements. */
static void take_declared_format(const Decoder *decoder, const Operand *operand,
				 SourceOperand *source)
{
	const Opcode wide = decoder->meaning->widest_form;
	const int index =
		name_of(operand) ? opcode_operand_index(wide, name_of(operand)) : NO_OPERAND;

	source->format = (Format){ FORMAT_BITS, source->origin.place.bits > 32 ? 64 : 32 };
	switch (index == NO_OPERAND ? TYPE_unknown : opcode_operand_type(wide, (unsigned)index)) {
	case TYPE_literal_v2bf16:
	case TYPE_literal_v2f16:
	case TYPE_literal_v2i16:
	case TYPE_inline_v2bf16:
	case TYPE_inline_v2f16:
	case TYPE_inline_v2i16:
		source->is_pair = true;
		[[fallthrough]];
	case TYPE_literal_i16:
	case TYPE_literal_f16:
	case TYPE_literal_bf16:
	case TYPE_inline_i16:
	case TYPE_inline_f16:
	case TYPE_inline_bf16:
		source->format.bits = 16;
		break;
	default:
		break;
	}
}

/* ---- Operands ---- */

static bool is_source(const Operand *operand)
{
	switch (name_of(operand)) {
	case 0:
	case NAME_src0:
	case NAME_src1:
	case NAME_src2:
	case NAME_imm:
	case NAME_simm16:
	case NAME_sdst:
	case NAME_sdst_in:
	case NAME_vdst_in:
	case NAME_bitop3:
		return !is_def(operand);
	default:
		return false;
	}
}

/* In the order written, which makes MADAK and MADMK both a * b + c. */
bool collect_sources(Decoder *decoder)
{
	const Instr *instr = decoder->instr;

	for (unsigned i = 0; i < opcode_operand_count(instr->opcode); i++) {
		const Operand *operand = &instr->operands[i];

		if (operand_origin(decoder->layout, operand).place.bits > 64)
			return false;
		if (!is_source(operand))
			continue;
		if (decoder->operand_count == SOURCE_LIMIT)
			return false;
		decoder->operands[decoder->operand_count++] = operand;
	}
	return true;
}

static int64_t modifiers_of(const Operand *operand)
{
	const unsigned index = operand_index(operand);

	return index && opcode_operand_type(operand->parent->opcode, index - 1) == TYPE_modifiers
		       ? operand[-1].imm
		       : 0;
}

void sdwa_field(int64_t selector, uint8_t *offset, uint8_t *bits)
{
	*bits = selector >= SELECT_DWORD ? 32 : selector >= SELECT_WORD_0 ? 16 : 8;
	*offset = (uint8_t)(*bits * (selector & 3) % 32);
}

static void take_sdwa_selection(const Operand *operand, int64_t modifiers, SourceOperand *source)
{
	const OperandName name = name_of(operand);

	if (name != NAME_src0 && name != NAME_src1)
		return;
	sdwa_field(
		instr_named_imm(operand->parent, name == NAME_src0 ? NAME_src0_sel : NAME_src1_sel),
		&source->offsets[0], &source->field_bits);
	source->sign_extends = modifiers & MODIFIER_SEXT;
}

/* Returns the modifiers that it has not accounted for. */
static int64_t take_modifiers(const Decoder *decoder, const Operand *operand, SourceOperand *source)
{
	const Meaning *meaning = decoder->meaning;
	const int64_t modifiers = modifiers_of(operand);

	if (meaning->mixed)
		source->format = modifiers & MODIFIER_OP_SEL_HI
					 ? (Format){ meaning->last_type.kind, 16 }
					 : (Format){ FORMAT_FLOAT, 32 };

	const uint8_t bits = source->format.bits;
	const bool has_halves = instr_is(decoder->instr, TRAIT_vop3p) && !meaning->mixed &&
				(source->is_pair || meaning->operation);

	source->field_bits = bits;
	source->negated[0] = modifiers & MODIFIER_NEG;
	source->absolute = modifiers & MODIFIER_ABS && !has_halves;
	source->negated[1] = has_halves ? modifiers & MODIFIER_NEG_HI : source->negated[0];
	source->offsets[1] = !has_halves || modifiers & MODIFIER_OP_SEL_HI ? bits % 64 : 0;
	/* A 16-bit register is its own selection. */
	if (modifiers & MODIFIER_OP_SEL && source->origin.place.bits > 16 &&
	    (has_halves || bits <= 16))
		source->offsets[0] = MAX(bits, 16);
	if (instr_is(decoder->instr, TRAIT_sdwa))
		take_sdwa_selection(operand, modifiers, source);
	return has_halves || bits <= 16 ? 0 : modifiers & (MODIFIER_OP_SEL | MODIFIER_OP_SEL_HI);
}

static void take_operand(const Decoder *decoder, const Operand *operand, SourceOperand *source)
{
	const int64_t left_over = take_modifiers(decoder, operand, source);

	/* V_MAC's encoding has no room for modifiers on what it adds into. */
	if (is_tied(operand) && !instr_is(decoder->instr, TRAIT_vop3p) &&
	    (source->absolute || source->negated[0]))
		source->origin.kind = ORIGIN_UNDEFINED;
	if (left_over)
		decoder->out->identity =
			mix(decoder->out->identity, (uint64_t)left_over << 8 | name_of(operand));
	if (name_of(operand) == NAME_simm16) {
		source->field_bits = 16;
		source->sign_extends = source->format.kind == FORMAT_SIGNED;
	}
}

/* ---- All the sources ---- */

static Origin implicit_condition(const Decoder *decoder)
{
	const ImplicitRegisters uses = opcode_implicit_uses(decoder->instr->opcode);

	if (implicit_includes(uses, REG_SCC))
		return place_origin(decoder->layout->scc);
	return implicit_includes(uses, REG_VCC) ? place_origin(decoder->layout->vcc) : (Origin){};
}

/* A source that the signature has and the operands lack. */
static Origin implicit_source(const Decoder *decoder, char letter)
{
	if (letter == 'm')
		return implicit_condition(decoder);
	if (letter == 'l')
		return (Origin){ .kind = ORIGIN_LANE_NUMBER };
	if (letter == 'd')
		return place_origin(decoder->out->destination);
	if (decoder->meaning->exec_use)
		return place_origin(layout_place(decoder->layout, REG_EXEC, NO_SUBREG));
	return (Origin){};
}

void take_known_sources(const Decoder *decoder)
{
	Computation *out = decoder->out;

	for (const char *letter = out->operation->signature + 2; *letter; letter++) {
		const Operand *operand = decoder->operands[out->source_count];
		SourceOperand *source = &out->sources[out->source_count++];
		const Format format = format_of_letter(decoder->meaning, *letter);
		const Origin origin = operand ? operand_origin(decoder->layout, operand)
					      : implicit_source(decoder, *letter);

		*source = (SourceOperand){ .origin = origin,
					   .format = format,
					   .field_bits = format.bits,
					   .is_pair = out->is_pair,
					   .steers = strchr("cCm", *letter) };
		/* A packed count is as far from its partner as any other element. */
		if (out->is_pair && *letter == 'c')
			source->format.bits = out->result.bits;
		if (operand)
			take_operand(decoder, operand, source);
		if (*letter == 'H')
			source->offsets[0] = 16;
	}
}

void take_unknown_sources(const Decoder *decoder)
{
	Computation *out = decoder->out;
	const Origin condition = implicit_condition(decoder);

	for (unsigned i = 0; i < decoder->operand_count; i++) {
		SourceOperand *source = &out->sources[out->source_count++];

		source->origin = operand_origin(decoder->layout, decoder->operands[i]);
		take_declared_format(decoder, decoder->operands[i], source);
		take_operand(decoder, decoder->operands[i], source);
	}
	if (condition.kind == ORIGIN_REGISTER && out->source_count < SOURCE_LIMIT)
		out->sources[out->source_count++] = (SourceOperand){
			.origin = condition, .format = { FORMAT_CONDITION, 1 }, .field_bits = 1
		};
	out->identity =
		mix(out->identity, (uint64_t)instr_named_imm(decoder->instr, NAME_byte_sel));
	out->commutes = opcode_is(decoder->meaning->widest_form, TRAIT_commutable);
}
