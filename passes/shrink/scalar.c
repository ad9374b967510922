/* Constant moves and scalar instructions that can do without their literal word. */
#include "passes/shared/commute.h"
#include "passes/shrink/shrink.h"

static bool is_inline_word(const Pass *pass, uint32_t word)
{
	return constant_is_inline(pass->target, (int32_t)word, TYPE_literal_i32);
}

static bool fits_signed_short(const Operand *literal)
{
	return fits_signed((int32_t)literal->imm, 16);
}

static Verdict decline_too_wide(Pass *pass, const Operand *literal, const char *signedness)
{
	return DECLINE(pass, "%s does not fit SOPK's %s 16-bit constant",
		       describe_operand(pass, literal), signedness);
}

static Verdict rewrite(Instr *instr, Opcode opcode, const Operand *literal, int64_t constant)
{
	instr_set_opcode(instr, opcode);
	operand_set_imm(literal, constant);
	return APPLIED;
}

/* ---- Moves ---- */

SHRINK_RULE(move_short_constant, "turn S_MOV_B32 of a 16-bit literal into S_MOVK_I32");
static Verdict move_short_constant(Pass *pass, Instr *move)
{
	const Operand *literal = &move->operands[1];

	if (!fits_signed_short(literal))
		return decline_too_wide(pass, literal, "signed");
	return rewrite(move, OP_S_MOVK_I32, literal, (int32_t)literal->imm);
}

SHRINK_RULE(compute_literal, "make a literal by inverting or bit-reversing an inline constant");
static Verdict compute_literal(Pass *pass, Instr *move)
{
	const Operand *literal = &move->operands[1];
	const uint32_t inverted = ~(uint32_t)literal->imm;
	const uint32_t reversed = reverse_bits((uint32_t)literal->imm);
	const bool is_vector = instr_is(move, TRAIT_valu);

	/* S_NOT_B32 would overwrite $scc. */
	if (is_vector && is_inline_word(pass, inverted))
		return rewrite(move, OP_V_NOT_B32_e32, literal, (int32_t)inverted);
	if (is_inline_word(pass, reversed))
		return rewrite(move, is_vector ? OP_V_BFREV_B32_e32 : OP_S_BREV_B32, literal,
			       (int32_t)reversed);
	return DECLINE(pass, "%s is no inline constant when %s", describe_operand(pass, literal),
		       is_vector ? "inverted or bit-reversed" : "bit-reversed");
}

/* Until registers are assigned, other passes want to see constants in plain moves. */
void shrink_constant_move(Pass *pass, Instr *move)
{
	const bool is_scalar = move->opcode == OP_S_MOV_B32;

	if (!(is_scalar ? is_physical(&move->operands[0]) : is_allocated(pass->fn)) ||
	    !operand_is_literal(&move->operands[1]))
		return;
	if (!(is_scalar && TRY(pass, move_short_constant, move)))
		TRY(pass, compute_literal, move);
}

/* ---- Forms that update a register in place ---- */

SHRINK_HINT(hint_in_place, "ask the allocator to give a result the register of its source");
static Verdict hint_in_place(Pass *pass, Instr *instr)
{
	const Operand *result = &instr->operands[0], *source = &instr->operands[1];

	if (!is_virtual(result) || !is_reg(source))
		return UNRELATED;
	reg_info(pass->fn, result->reg)->preferred = source->reg;
	if (is_virtual(source))
		reg_info(pass->fn, source->reg)->preferred = result->reg;
	return APPLIED;
}

static bool updates_in_place(const Instr *instr)
{
	return is_physical(&instr->operands[1]) && instr->operands[1].reg == instr->operands[0].reg;
}

static Verdict decline_out_of_place(Pass *pass, const Instr *instr, Opcode opcode)
{
	return DECLINE(pass,
		       "%s is used only when the result, %s, is the physical register in src0",
		       describe_opcode(pass, opcode), describe_operand(pass, &instr->operands[0]));
}

SHRINK_RULE(move_constant_second,
	    "swap the sources of a scalar instruction to put the constant last");
static Verdict move_constant_second(Pass *pass, Instr *instr)
{
	return instr_commute(instr) ? APPLIED
				    : DECLINE(pass, "the sources of %s cannot change places",
					      describe_opcode(pass, instr->opcode));
}

SHRINK_RULE(update_by_short_constant, "add or multiply in place with S_ADDK_I32 or S_MULK_I32");
static Verdict update_by_short_constant(Pass *pass, Instr *instr)
{
	const Opcode opcode = opcode_related(instr->opcode, RELATION_with_short_constant);
	const Operand *literal = &instr->operands[2];

	if (!operand_is_literal(literal))
		return UNRELATED;
	if (!fits_signed_short(literal))
		return decline_too_wide(pass, literal, "signed");
	if (!updates_in_place(instr))
		return decline_out_of_place(pass, instr, opcode);
	operands_tie(&instr->operands[0], &instr->operands[1]);
	return rewrite(instr, opcode, literal, (int32_t)literal->imm);
}

/* As in llc, an instruction whose sources were just swapped waits for the pass's next run. */
static void shrink_arithmetic(Pass *pass, Instr *instr)
{
	if (!is_reg(&instr->operands[1]) && is_reg(&instr->operands[2])) {
		TRY(pass, move_constant_second, instr);
		return;
	}
	TRY(pass, hint_in_place, instr);
	TRY(pass, update_by_short_constant, instr);
}

/* The one bit that an AND clears or an OR sets, or -1.  S_BITSET does not write $scc. */
static int only_changed_bit(const Instr *instr)
{
	const uint32_t mask = (uint32_t)instr->operands[2].imm;
	const uint32_t changed = instr->opcode == OP_S_AND_B32 ? ~mask : mask;
	const Operand *condition = instr_find_def(instr, REG_SCC);

	if (!opcode_related(instr->opcode, RELATION_with_bit_number) || !is_power_of_two(changed) ||
	    !condition || !is_dead(condition))
		return -1;
	return __builtin_ctz(changed);
}

SHRINK_RULE(change_one_bit, "turn S_AND_B32 or S_OR_B32 that changes one bit into S_BITSET");
static Verdict change_one_bit(Pass *pass, Instr *instr)
{
	const Opcode opcode = opcode_related(instr->opcode, RELATION_with_bit_number);
	const int bit = only_changed_bit(instr);
	const Operand source = instr->operands[1];

	if (!opcode)
		return UNRELATED;
	if (bit < 0)
		return DECLINE(pass, "%s changes exactly one bit, and only if $scc is marked dead",
			       describe_opcode(pass, opcode));
	if (!updates_in_place(instr))
		return decline_out_of_place(pass, instr, opcode);
	instr_narrow_to(instr, opcode);
	operand_set_imm(&instr->operands[1], bit);
	operand_replace(&instr->operands[2], reg_operand(source.reg, NO_SUBREG,
							 source.flags & (FLAG_KILL | FLAG_UNDEF)));
	operands_tie(&instr->operands[0], &instr->operands[2]);
	return APPLIED;
}

SHRINK_RULE(invert_literal, "use S_ANDN2, S_ORN2 or S_XNOR when the inverted literal is inline");
static Verdict invert_literal(Pass *pass, Instr *instr)
{
	const Opcode opcode = opcode_related(instr->opcode, RELATION_with_inverted_source);
	const Operand *literal = &instr->operands[2];
	const uint32_t inverted = ~(uint32_t)literal->imm;

	if (!is_inline_word(pass, inverted))
		return DECLINE(pass, "%s is no inline constant when inverted",
			       describe_operand(pass, literal));
	if (!updates_in_place(instr))
		return decline_out_of_place(pass, instr, opcode);
	instr_narrow_to(instr, opcode);
	return rewrite(instr, opcode, literal, inverted);
}

static void shrink_logic(Pass *pass, Instr *instr)
{
	const Operand *literal = &instr->operands[2];

	if (!operand_is_literal(literal))
		return;
	if (only_changed_bit(instr) >= 0 || is_inline_word(pass, ~(uint32_t)literal->imm))
		TRY(pass, hint_in_place, instr);
	if (!TRY(pass, change_one_bit, instr))
		TRY(pass, invert_literal, instr);
}

/* ---- Comparisons ---- */

SHRINK_RULE(compare_with_short_constant, "turn S_CMP with a 16-bit literal into S_CMPK");
static Verdict compare_with_short_constant(Pass *pass, Instr *compare)
{
	const Operand *literal = &compare->operands[1];
	const Opcode opcode = opcode_related(compare->opcode, RELATION_sopk);
	const Opcode as_signed = opcode_related(opcode, RELATION_signed_equality);

	if (!opcode || !is_reg(&compare->operands[0]) || !operand_is_literal(literal))
		return UNRELATED;
	if (as_signed && fits_signed_short(literal))
		return rewrite(compare, as_signed, literal, (int32_t)literal->imm);
	if (opcode_is(opcode, TRAIT_unsigned_short_constant))
		return fits_unsigned(literal->imm, 16)
			       ? rewrite(compare, opcode, literal, literal->imm)
			       : decline_too_wide(pass, literal, "unsigned");
	return fits_signed_short(literal) ? rewrite(compare, opcode, literal, (int32_t)literal->imm)
					  : decline_too_wide(pass, literal, "signed");
}

static void shrink_comparison(Pass *pass, Instr *compare)
{
	/* gfx12 has no S_CMPK. */
	if (pass->target->generation >= GFX12)
		return;
	if (!is_reg(&compare->operands[0]))
		TRY(pass, move_constant_second, compare);
	TRY(pass, compare_with_short_constant, compare);
}

void shrink_scalar(Pass *pass, Instr *instr)
{
	if (instr_is(instr, TRAIT_compare))
		shrink_comparison(pass, instr);
	else if (opcode_related(instr->opcode, RELATION_with_short_constant))
		shrink_arithmetic(pass, instr);
	else if (opcode_related(instr->opcode, RELATION_with_inverted_source))
		shrink_logic(pass, instr);
}
