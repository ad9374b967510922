/* From an instruction's operands and modifiers to a Computation. */
#include "mir/interpret/computation.h"

#include "mir/encoding.h"

typedef struct {
	const Layout *layout;
	const Instr *instr;
	const Meaning *meaning;
	Computation *out;
	const Operand *operands[SOURCE_LIMIT];
	unsigned operand_count;
} Decoder;

static bool lists(ImplicitRegisters registers, Reg reg)
{
	for (unsigned i = 0; i < registers.count; i++)
		if (regs_overlap(registers.items[i], reg))
			return true;
	return false;
}

static OperandName name_of(const Operand *operand)
{
	return opcode_operand(operand->parent->opcode, operand_index(operand))->name;
}

/* ---- Formats ---- */

static Format format_of_letter(const Meaning *meaning, char letter)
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

static void take_unknown_result(const Decoder *decoder)
{
	Computation *out = decoder->out;
	const Format named = decoder->meaning->first_type;
	const bool names_a_pair = str_find(opcode_name(decoder->instr->opcode), STR("_PK"));

	out->is_pair = names_a_pair && 2 * named.bits == out->destination.bits;
	if (out->is_pair || named.bits == out->destination.bits ||
	    (named.bits == 16 && !names_a_pair))
		out->result = named;
	else
		out->result = (Format){ FORMAT_BITS, (uint8_t)out->destination.bits };
}

/* ---- Sources ---- */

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
static bool collect_sources(Decoder *decoder)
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

static void sdwa_field(int64_t selector, uint8_t *offset, uint8_t *bits)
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

	/* V_MAC's encoding has no room to negate what it adds into, so the author's meaning is
	 * lost. */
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

static Origin implicit_condition(const Decoder *decoder)
{
	const ImplicitRegisters uses = opcode_implicit_uses(decoder->instr->opcode);

	if (lists(uses, REG_SCC))
		return place_origin(decoder->layout->scc);
	return lists(uses, REG_VCC) ? place_origin(decoder->layout->vcc) : (Origin){};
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

static void take_known_sources(const Decoder *decoder)
{
	Computation *out = decoder->out;

	for (const char *letter = out->operation->signature + 2; *letter; letter++) {
		const Operand *operand = decoder->operands[out->source_count];
		SourceOperand *source = &out->sources[out->source_count++];
		const Format format = format_of_letter(decoder->meaning, *letter);

		*source = (SourceOperand){ .origin = operand ? operand_origin(decoder->layout,
									      operand)
							     : implicit_source(decoder, *letter),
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

static void take_unknown_sources(const Decoder *decoder)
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

/* ---- Results ---- */

static void take_destinations(const Decoder *decoder, bool is_comparison)
{
	Computation *out = decoder->out;
	const Instr *instr = decoder->instr;
	const ImplicitRegisters implicit = opcode_implicit_defs(instr->opcode);

	for (unsigned i = 0; i < opcode_def_count(instr->opcode); i++) {
		const Place place = operand_place(decoder->layout, &instr->operands[i]);

		if (i == 0 && !is_comparison)
			out->destination = place;
		else
			out->flags[out->flag_count++] = place;
	}
	if (lists(implicit, REG_VCC))
		out->flags[out->flag_count++] = decoder->layout->vcc;
	if (lists(implicit, REG_SCC))
		out->flags[out->flag_count++] = decoder->layout->scc;
	if (lists(implicit, REG_EXEC) && is_comparison)
		out->flags[out->flag_count++] = decoder->layout->exec;
}

/*
 * gfx8 clears the other half of the register.  gfx9 keeps it for its instructions that have
 * op_sel or add into their result, and later processors always do, though in SSA form there is
 * nothing to keep.
 */
static bool clears_high_half(const Decoder *decoder)
{
	const Generation generation = instr_target(decoder->instr)->generation;
	const Operand *addend = instr_named(decoder->instr, NAME_src2);
	const bool accumulates = addend && is_tied(addend);

	return generation < GFX9 ||
	       (generation == GFX9 && !accumulates && !instr_is(decoder->instr, TRAIT_vop3_op_sel));
}

/* What the destination held, which in SSA form is the operand tied to it. */
static Origin previous_value(const Decoder *decoder)
{
	const Operand *old = instr_named(decoder->instr, NAME_old);

	if (decoder->instr->operand_count && is_tied(decoder->instr->operands))
		old = operand_tied_to(decoder->instr->operands);
	return old ? operand_origin(decoder->layout, old) : place_origin(decoder->out->destination);
}

static void take_placement(const Decoder *decoder)
{
	Computation *out = decoder->out;
	const Instr *instr = decoder->instr;
	const Operand *selector = instr_named(instr, NAME_dst_sel);

	out->kept = previous_value(decoder);
	out->bits = (uint8_t)(out->result.bits << out->is_pair);
	out->rest = out->bits == 16 && !clears_high_half(decoder) ? REST_UNDEFINED : REST_ZERO;
	if (selector && selector->imm < SELECT_DWORD) {
		const int64_t unused = instr_named_imm(instr, NAME_dst_unused);

		sdwa_field(selector->imm, &out->offset, &out->bits);
		out->rest = unused == UNUSED_PRESERVE ? REST_KEPT
			    : unused == UNUSED_SEXT   ? REST_SIGN
						      : REST_ZERO;
	} else if (decoder->meaning->half) {
		out->offset = decoder->meaning->half == HALF_HIGH ? 16 : 0;
		out->rest = REST_KEPT;
	} else if (out->bits == 16 && out->destination.bits > 16 &&
		   instr_is(instr, TRAIT_vop3_op_sel) &&
		   instr_named_imm(instr, NAME_src0_modifiers) & MODIFIER_DST_OP_SEL) {
		out->offset = 16;
	}
}

/* ---- The floating-point mode ---- */

static bool keeps_denormals(const FloatMode *mode, Format format, bool on_input)
{
	if (format.kind == FORMAT_BRAIN_FLOAT)
		return true;
	if (format.bits == 32)
		return on_input ? mode->fp32_input_denormals : mode->fp32_output_denormals;
	return on_input ? mode->fp64_fp16_input_denormals : mode->fp64_fp16_output_denormals;
}

static void take_float_mode(const Decoder *decoder, Leeway leeway)
{
	static const double scales[] = { 1, 2, 4, 0.5 };
	Computation *out = decoder->out;
	const Function *fn = decoder->layout->fn;
	const FloatMode *mode = &fn->info.mode;
	const bool always_flushes = out->operation && out->operation->family == FAMILY_FLUSHING;
	const bool has_mode_bits = fn->target.generation < GFX12;

	out->flushes_inputs = always_flushes || !keeps_denormals(mode, out->type, true);
	out->flushes_result = always_flushes || !keeps_denormals(mode, out->result, false);
	out->heeds_signals = has_mode_bits && mode->ieee;
	out->clamps_nan = !has_mode_bits || mode->dx10_clamp;
	out->ignores_zero_sign =
		decoder->instr->flags & INSTR_NO_SIGNED_ZEROS || fn->info.no_signed_zeros;
	out->rounds_loosely = leeway.rounding && decoder->instr->flags & INSTR_LOOSE_ROUNDING;
	out->scale = scales[instr_named_imm(decoder->instr, NAME_omod) & 3];
	/* Before gfx11, omod does nothing in IEEE mode or while denormals are kept. */
	if (fn->target.generation < GFX11 &&
	    (mode->ieee || keeps_denormals(mode, out->result, false)))
		out->scale = 1;
}

/* Unknown instructions that reach across lanes or have hidden inputs are not of this kind. */
static bool is_arithmetic(const Instr *instr, const Meaning *meaning)
{
	const ImplicitRegisters uses = opcode_implicit_uses(instr->opcode);

	if (!(instr_is(instr, TRAIT_valu) || instr_is(instr, TRAIT_salu)) || lists(uses, REG_M0) ||
	    instr->operand_count < opcode_operand_count(instr->opcode))
		return false;
	if (meaning->operation)
		return true;
	return opcode_def_count(instr->opcode) && !instr_is(instr, TRAIT_side_effects) &&
	       !instr_is(instr, TRAIT_may_load) && !instr_is(instr, TRAIT_may_store) &&

	       (instr_is(instr, TRAIT_dpp) || !instr_is(instr, TRAIT_convergent));
}

const Computation *computation_decode(Arena *arena, const Layout *layout, const Instr *instr,
				      const Meaning *meaning, Leeway leeway)
{
	Decoder decoder = { layout, instr, meaning, nullptr, { nullptr }, 0 };

	if (!is_arithmetic(instr, meaning) || !collect_sources(&decoder))
		return nullptr;

	Computation *out = decoder.out = ARENA_NEW(arena, Computation);

	*out = (Computation){ .instr = instr,
			      .operation = meaning->operation,
			      .identity = meaning->identity,
			      .type = meaning->last_type,
			      .condition = meaning->condition,
			      .is_pair = meaning->packed,
			      .clamps = instr_named_imm(instr, NAME_clamp),
			      .exec_use = meaning->exec_use };
	if (out->operation)
		out->result = format_of_letter(meaning, out->operation->signature[0]);
	take_destinations(&decoder, out->result.kind == FORMAT_CONDITION);
	if (out->operation) {
		take_known_sources(&decoder);
	} else {
		take_unknown_result(&decoder);
		take_unknown_sources(&decoder);
	}
	take_placement(&decoder);
	take_float_mode(&decoder, leeway);
	return out;
}
