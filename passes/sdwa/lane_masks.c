/* Carries and selects reach SDWA by way of their 32-bit forms, which keep the mask in $vcc. */
#include <limits.h>

#include "mir/analysis/nearby.h"
#include "passes/sdwa/sdwa.h"
#include "passes/shared/physical.h"
#include "passes/shared/short_form.h"

/* How far llc looks to see that $vcc is free. */
enum { CARRY_DISTANCE = 25, SELECT_DISTANCE = 10 };

static Verdict decline_vcc_busy(Pass *pass)
{
	return DECLINE(pass, "$vcc is not known to be free here");
}

static bool ends_carry_chain(const Operand *carry)
{
	const Operand *carry_out = instr_named(carry->parent, NAME_sdst);

	return carry == instr_named(carry->parent, NAME_src2) && !carry->subreg && carry_out &&
	       !result_may_be_read(carry_out);
}

SDWA_RULE(carry_through_vcc,
	  "pass the carry of a 64-bit sum in $vcc, so its low half can use SDWA");
static Verdict carry_through_vcc(Sdwa *sdwa, Instr *low)
{
	Pass *pass = sdwa->pass;
	const char *obstacle = short_form_obstacle(low);
	const Operand *carry = reg_only_real_use(pass->fn, instr_named(low, NAME_sdst)->reg);

	if (obstacle)
		return DECLINE(pass, "%s", obstacle);
	if (!carry || !ends_carry_chain(carry))
		return DECLINE(pass, "the carry must go to one instruction, whose own is unused");
	if (physical_liveness_before(low, REG_VCC, CARRY_DISTANCE) != NEARBY_DEAD)
		return decline_vcc_busy(pass);
	if (!survives_until(low, carry->parent, REG_VCC, UINT_MAX))
		return DECLINE(pass, "$vcc would not last until the carry is read");
	note_kills(sdwa, BUILD(cursor_before(low), short_opcode(pass->target, low->opcode),
			       low->operands[0], *instr_named(low, NAME_src0),
			       *instr_named(low, NAME_src1)));
	instr_copy_flags(low->previous, low);
	instr_erase(low);
	operand_substitute(carry, subtarget_vcc(pass->target), NO_SUBREG);
	note_kills(sdwa, carry->parent);
	return APPLIED;
}

static bool is_written(Sdwa *sdwa, const Operand *mask)
{
	const Function *fn = sdwa->pass->fn;

	if (is_physical(mask))
		return bitset_has(take_census(sdwa->pass->scratch, fn, &sdwa->census)->written,
				  mask->reg);
	return is_reg(mask) && reg_definition(fn, mask->reg);
}

SDWA_RULE(select_through_vcc, "copy the mask of V_CNDMASK_B32 to $vcc, so that it can use SDWA");
static Verdict select_through_vcc(Sdwa *sdwa, Instr *select)
{
	Pass *pass = sdwa->pass;
	const char *obstacle = short_form_obstacle(select);
	const Operand *mask = instr_named(select, NAME_src2);
	const Reg vcc = subtarget_vcc(pass->target);

	if (obstacle)
		return DECLINE(pass, "%s", obstacle);
	if (!is_written(sdwa, mask))
		return DECLINE(pass, "no instruction defines the mask %s",
			       describe_operand(pass, mask));
	if (physical_liveness_before(select, vcc, SELECT_DISTANCE) != NEARBY_DEAD)
		return decline_vcc_busy(pass);
	note_kills(sdwa, build_copy(cursor_before(select), vcc, *mask));
	note_kills(sdwa, build_short_form(select));
	instr_erase(select);
	return APPLIED;
}

void route_mask_through_vcc(Sdwa *sdwa, Instr *instr)
{
	if (instr->flags & INSTR_BUNDLED)
		return;
	if (instr_is(instr, TRAIT_starts_carry_chain))
		TRY_AGAIN(sdwa, &carry_through_vcc_rule, instr, carry_through_vcc(sdwa, instr));
	else if (instr->opcode == OP_V_CNDMASK_B32_e64)
		TRY_AGAIN(sdwa, &select_through_vcc_rule, instr, select_through_vcc(sdwa, instr));
}
