/*
 * A VOP3 float instruction can scale its result by 2, 4 or a half (omod), and then clamp it to
 * [0, 1].  An instruction that does only that to another's result becomes a bit of the other.
 */
#include "passes/fold_operands/fold.h"

FOLD_RULE(fold_clamp, "replace a clamped max(x, x) with the clamp bit of x's definition");
FOLD_RULE(fold_omod, "replace x * 2, x * 4, x * 0.5 or x + x with the omod of x's definition");

typedef struct {
	Trait results;
	unsigned bits;
	uint64_t half, two, four;
} Format;

static const Format formats[] = {
	{ TRAIT_gives_f16, 16, 0x3800, 0x4000, 0x4400 },
	{ TRAIT_gives_bf16, 16, 0x3f00, 0x4000, 0x4080 },
	{ TRAIT_gives_f32, 32, 0x3f000000, 0x40000000, 0x40800000 },
	{ TRAIT_gives_f64, 64, 0x3fe0000000000000, 0x4000000000000000, 0x4010000000000000 },
};

/* nullptr if the result is no float. */
static const Format *result_format(const Instr *instr)
{
	for (size_t i = 0; i < COUNT_OF(formats); i++)
		if (instr_is(instr, formats[i].results))
			return &formats[i];
	return nullptr;
}

/* ---- What both rules ask ---- */

static bool keeps_old_lanes(const Instr *dpp)
{
	const Operand *old = instr_named(dpp, NAME_old);
	const Instr *definition = old ? reg_definition(instr_function(dpp), old->reg) : nullptr;

	if (old && (is_undef(old) || (definition && definition->opcode == OP_IMPLICIT_DEF)))
		return false;
	return instr_named_imm(dpp, NAME_row_mask) != 0xf ||
	       instr_named_imm(dpp, NAME_bank_mask) != 0xf ||
	       !instr_named_imm(dpp, NAME_bound_ctrl);
}

/* Output modifiers pass over what SDWA, DPP or op_sel leave of the register's old value. */
static bool computes_whole_result(const Instr *instr, const Format *format)
{
	const Operand *selection = instr_named(instr, NAME_dst_sel);

	if (selection)
		return selection->imm == SELECT_DWORD ||
		       (selection->imm == SELECT_WORD_0 && format->bits == 16);
	if (instr_is(instr, TRAIT_dpp))
		return !keeps_old_lanes(instr);
	return instr_is(instr, TRAIT_vop3p) || instr_is(instr, TRAIT_packed) ||
	       !(instr_named_imm(instr, NAME_src0_modifiers) & MODIFIER_DST_OP_SEL);
}

static bool reads_only_low_half(const Operand *use)
{
	const Instr *user = use->parent;
	const Operand *modifiers = source_modifiers(user, operand_index(use));
	const OperandType type = operand_type(use);

	if (instr_is_copy(user))
		return user->operands[0].reg == REG_VGPR0 &&
		       instr_function(user)->ir.returns_half && user->block->last &&
		       instr_is(user->block->last, TRAIT_return);
	if (instr_is(user, TRAIT_takes_low_half) &&
	    (use == instr_named(user, NAME_vdata) || use == instr_named(user, NAME_data0) ||
	     use == instr_named(user, NAME_vdst_in)))
		return true;
	return (type == TYPE_literal_f16 || type == TYPE_inline_f16 || type == TYPE_literal_i16 ||
		type == TYPE_inline_i16) &&
	       !instr_is(user, TRAIT_sdwa) && !(modifiers && modifiers->imm & MODIFIER_OP_SEL);
}

/* On gfx9 the older 16-bit instructions clear the high half, and those with op_sel do not. */
static bool would_lose_zeros(const Instr *instr, const Instr *producer)
{
	if (instr_target(instr)->generation != GFX9 ||
	    !instr_is(instr, TRAIT_clears_high_half_to_gfx9) ||
	    !(instr_is(producer, TRAIT_vop3_op_sel) || instr_is(producer, TRAIT_vop3p)))
		return false;
	for_each_real_use (use, instr_function(instr), instr->operands[0].reg)
		if (!reads_only_low_half(use))
			return true;
	return false;
}

static Verdict check_producer(Pass *pass, const Instr *instr, Reg source, OperandName modifier)
{
	const Instr *producer = reg_definition(pass->fn, source);
	const Format *format = result_format(instr);

	if (!producer || producer->operands[0].reg != source || !instr_named(producer, modifier))
		return DECLINE(pass, "%s does not come from an instruction with %.*s",
			       describe_reg(pass, source), STR_ARG(operand_name_str(modifier)));
	if (!reg_only_real_user(pass->fn, source))
		return DECLINE(pass, "%s has other uses", describe_reg(pass, source));
	if (result_format(producer) != format)
		return DECLINE(pass, "%s gives another type than this instruction reads",
			       describe_opcode(pass, producer->opcode));
	if (!computes_whole_result(producer, format))
		return DECLINE(pass, "%s computes only some of what this instruction reads",
			       describe_opcode(pass, producer->opcode));
	if (instr_may_raise_fp_exception(producer))
		return DECLINE(pass, "%s is not marked nofpexcept",
			       describe_opcode(pass, producer->opcode));
	if (!is_virtual(&instr->operands[0]))
		return DECLINE(pass, "the result is a physical register");
	if (would_lose_zeros(instr, producer))
		return DECLINE(pass,
			       "the zeros in the result's high half may be read, and %s gives none",
			       describe_opcode(pass, producer->opcode));
	return APPLIED;
}

/* With a modifier set, a MAC cannot shrink to VOP2, and has no more reason to tie src2. */
static void loosen_producer(Instr *producer)
{
	const Opcode untied = opcode_related(producer->opcode, RELATION_three_address);

	if (!subtarget_encodes(instr_target(producer), untied))
		return;
	free_accumulator(producer, untied);
	instr_reinsert(producer, producer->block, producer);
}

/* ---- Clamp ---- */

static bool clamps_alike(const Instr *a, const Instr *b)
{
	static const Trait kinds[] = { TRAIT_fp_clamp, TRAIT_int_clamp, TRAIT_clamp_low,
				       TRAIT_clamp_high };

	for (size_t i = 0; i < COUNT_OF(kinds); i++)
		if (instr_is(a, kinds[i]) != instr_is(b, kinds[i]))
			return false;
	return true;
}

/* True16 code copies a result to a 16-bit register, and clamps it there. */
static Reg behind_private_copies(const Function *fn, Reg reg)
{
	for (uint32_t steps = 0; steps < fn->regs.count; steps++) {
		const Instr *copy = reg_definition(fn, reg);

		if (!copy || !instr_is_copy(copy) || !reg_only_real_user(fn, reg))
			break;

		const Operand *source = &copy->operands[1];

		if (!is_virtual(source) || (source->subreg && source->subreg != SUB_lo16))
			break;
		reg = source->reg;
	}
	return reg;
}

static bool sources_are_unmodified(const Instr *max)
{
	const int64_t plain = instr_is(max, TRAIT_packed) ? MODIFIER_OP_SEL_HI : 0;

	return instr_named_imm(max, NAME_src0_modifiers) == plain &&
	       instr_named_imm(max, NAME_src1_modifiers) == plain;
}

static Verdict fold_clamp(Folder *folder, Instr *max)
{
	Pass *pass = folder->pass;
	const Operand *first = instr_named(max, NAME_src0);

	if (!is_reg(first) || !operand_equal(first, instr_named(max, NAME_src1)))
		return UNRELATED;
	if (first->subreg)
		return DECLINE(pass, "%s is only a part of a result",
			       describe_operand(pass, first));
	if (instr_may_raise_fp_exception(max))
		return DECLINE(pass, "it is not marked nofpexcept");
	if (!sources_are_unmodified(max) || instr_named_imm(max, NAME_omod))
		return DECLINE(pass, "it has modifiers besides clamp, which would be lost");

	const Reg source = behind_private_copies(folder->fn, first->reg);
	Instr *producer = reg_definition(folder->fn, source);

	if (check_producer(pass, max, source, NAME_clamp) == DECLINED)
		return DECLINED;
	if (!clamps_alike(producer, max))
		return DECLINE(pass, "the clamp of %s covers other halves than this one",
			       describe_opcode(pass, producer->opcode));
	operand_set_imm(instr_named(producer, NAME_clamp), 1);
	if (reg_is_sgpr(folder->fn, source)) {
		build_copy(cursor_before(max), max->operands[0].reg, use_operand(source));
		instr_erase(max);
	} else {
		erase_in_favour_of(folder, max, source);
	}
	loosen_producer(producer);
	return APPLIED_AS(pass, "%s clamps", describe_opcode(pass, producer->opcode));
}

/* ---- Scaling ---- */

static OutputModifier modifier_for(const Format *format, int64_t factor)
{
	const uint64_t bits = (uint64_t)factor << (64 - format->bits) >> (64 - format->bits);

	if (bits == format->half)
		return OMOD_HALF;
	if (bits == format->two)
		return OMOD_TIMES_2;
	return bits == format->four ? OMOD_TIMES_4 : OMOD_NONE;
}

static OutputModifier scaling_of(const Instr *instr, const Operand **scaled)
{
	const Operand *first = instr_named(instr, NAME_src0),
		      *second = instr_named(instr, NAME_src1);
	const Operand *factor = is_imm(first) ? first : second;

	*scaled = is_imm(first) ? second : first;
	if (!second || !is_reg(*scaled))
		return OMOD_NONE;
	if (instr_is(instr, TRAIT_adds_floats))
		return operand_equal(first, second) ? OMOD_TIMES_2 : OMOD_NONE;
	return is_imm(factor) ? modifier_for(result_format(instr), factor->imm) : OMOD_NONE;
}

/* The hardware ignores omod in IEEE mode and where denormals are kept, and it makes -0 into +0. */
static Verdict check_mode(Pass *pass, const Instr *instr)
{
	const FloatMode *mode = &pass->fn->info.mode;

	if (mode->ieee)
		return DECLINE(pass, "the hardware ignores omod in IEEE mode");
	if (instr_is(instr, TRAIT_gives_f32) ? mode->fp32_output_denormals
					     : mode->fp64_fp16_output_denormals)
		return DECLINE(pass, "the hardware ignores omod while it keeps denormal results");
	if (!(instr->flags & INSTR_NO_SIGNED_ZEROS) && !pass->fn->info.no_signed_zeros)
		return DECLINE(pass, "omod loses the sign of zero, and this is not marked nsz");
	if (instr_is(instr, TRAIT_multiplies_floats) && instr_may_raise_fp_exception(instr))
		return DECLINE(pass, "it is not marked nofpexcept");
	return APPLIED;
}

static Verdict fold_omod(Folder *folder, Instr *instr)
{
	Pass *pass = folder->pass;
	const Operand *scaled;
	const OutputModifier modifier = scaling_of(instr, &scaled);

	if (modifier == OMOD_NONE)
		return UNRELATED;

	const Reg source = scaled->reg;
	Instr *producer = reg_definition(folder->fn, source);

	if (check_mode(pass, instr) == DECLINED)
		return DECLINED;
	if (!sources_are_unmodified(instr) || instr_named_imm(instr, NAME_omod) ||
	    instr_named_imm(instr, NAME_clamp))
		return DECLINE(pass, "it has modifiers of its own, which would be lost");
	if (scaled->subreg)
		return DECLINE(pass, "%s is only a part of a result",
			       describe_operand(pass, scaled));
	if (check_producer(pass, instr, source, NAME_omod) == DECLINED)
		return DECLINED;
	if (instr_named_imm(producer, NAME_omod) || instr_named_imm(producer, NAME_clamp))
		return DECLINE(pass, "%s already scales or clamps its result",
			       describe_opcode(pass, producer->opcode));
	operand_set_imm(instr_named(producer, NAME_omod), modifier);
	erase_in_favour_of(folder, instr, source);
	reg_clear_kills(folder->fn, source);
	loosen_producer(producer);
	return APPLIED_AS(pass, "%s scales", describe_opcode(pass, producer->opcode));
}

void try_output_modifiers(Folder *folder, Instr *instr)
{
	if (instr_is(instr, TRAIT_adds_floats) || instr_is(instr, TRAIT_multiplies_floats))
		TRY_WITH(folder->pass, fold_omod, instr, folder, instr);
	else if (instr_is(instr, TRAIT_float_maximum) && instr_named_imm(instr, NAME_clamp))
		TRY_WITH(folder->pass, fold_clamp, instr, folder, instr);
}
