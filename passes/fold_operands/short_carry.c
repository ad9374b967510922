/*
 * Before gfx10, an addition that names its carry is VOP3 and takes no literal.  Its 32-bit encoding
 * does, at the price of putting the carry in $vcc.  The constant itself follows in a later run.
 */
#include "mir/analysis/nearby.h"
#include "passes/fold_operands/fold.h"
#include "passes/shared/commute.h"
#include "passes/shared/short_form.h"

FOLD_RULE(shrink_carry, "give an addition with a carry the encoding that can hold a literal");

/* llc leaves this in the old instruction's place, and its output shows it. */
static void leave_placeholder(Function *fn, Instr *instr)
{
	const Reg unused = reg_create(fn, reg_class(fn, instr->operands[0].reg));

	operand_set_reg(&instr->operands[0], unused);
	instr_truncate_operands(instr, 1);
	instr_set_opcode(instr, OP_IMPLICIT_DEF);
}

static bool may_be_read(const Operand *carry)
{
	const Instr *next = carry->parent->next;

	if (is_virtual(carry))
		return reg_first_real_use(instr_function(carry->parent), carry->reg);
	return !next ||
	       physical_liveness_before(next, carry->reg, VCC_SEARCH_DISTANCE) != NEARBY_DEAD;
}

static Verdict shrink_carry(Pass *pass, Instr *instr)
{
	const Operand *carry = instr_named(instr, NAME_sdst);

	if (!short_opcode(pass->target, instr->opcode))
		return DECLINE(pass, "%.*s has no 32-bit encoding of it",
			       STR_ARG(subtarget_name(pass->target)));
	if (instr_named_imm(instr, NAME_clamp))
		return DECLINE(pass, "the 32-bit encoding has no clamp");
	if (!is_virtual(&instr->operands[0]))
		return DECLINE(pass, "the result is a physical register");
	if (physical_liveness_before(instr, REG_VCC, VCC_SEARCH_DISTANCE) != NEARBY_DEAD)
		return DECLINE(pass, "the 32-bit encoding writes $vcc, which may be live");

	Instr *shorter = build_short_form(instr);

	if (may_be_read(carry))
		build_copy(cursor_before(instr), carry->reg,
			   reg_operand(subtarget_vcc(pass->target), NO_SUBREG, FLAG_KILL));
	leave_placeholder(pass->fn, instr);
	/* The operands go back to their first order, unless that puts an SGPR in src1. */
	instr_commute(shorter);
	return APPLIED_AS(pass, "it becomes %s", describe_opcode(pass, shorter->opcode));
}

bool try_short_carry(Folder *folder, Instr *instr)
{
	return TRY(folder->pass, shrink_carry, instr);
}
