/*
 * From an instruction to a Computation: its results and its mode.  decode_sources.c has the rest.
 */
#include "mir/interpret/decoder.h"

#include "mir/encoding.h"

/* ---- Results ---- */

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
	if (implicit_includes(implicit, REG_VCC))
		out->flags[out->flag_count++] = decoder->layout->vcc;
	if (implicit_includes(implicit, REG_SCC))
		out->flags[out->flag_count++] = decoder->layout->scc;
	if (implicit_includes(implicit, REG_EXEC) && is_comparison)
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

	if (!(instr_is(instr, TRAIT_valu) || instr_is(instr, TRAIT_salu)) ||
	    implicit_includes(uses, REG_M0) ||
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
	Decoder decoder = { .layout = layout, .instr = instr, .meaning = meaning };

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
